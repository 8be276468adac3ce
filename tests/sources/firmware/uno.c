// An Arduino Uno in simavr. Usage: uno SKETCH.elf NOISE_SEED
//
// Its serial port is standard input and output. The voltage on A0 wanders as the seed dictates,
// and SIGUSR1 presses the button on pin 2, bounces included. It stops once its input has ended.

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <simavr/avr_adc.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

enum { CYCLES_PER_MS = 16000, BOOT_MS = 200, PRESS_MS = 100, BOUNCE_MS = 6, LAST_MS = 300 };

static avr_t *avr;
static int port;
static volatile sig_atomic_t press_ms_left;

static avr_irq_t *irq(uint32_t device, int index) { return avr_io_getirq(avr, device, index); }

static void on_output(avr_irq_t *from, uint32_t value, void *unused) {
  const unsigned char byte = value;
  if (write(port, &byte, 1) != 1) exit(1);
}

static void on_sample(avr_irq_t *from, uint32_t value, void *unused) {
  avr_raise_irq(irq(AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0), 1500 + rand() % 20);
}

static void on_press(int number) { press_ms_left = PRESS_MS; }

static void run_a_millisecond(void) {
  const int left = press_ms_left;
  const int bouncing = left < BOUNCE_MS || left > PRESS_MS - BOUNCE_MS;
  if (left > 0) press_ms_left--;
  avr_raise_irq(irq(AVR_IOCTL_IOPORT_GETIRQ('D'), 2), left == 0 || (bouncing && left % 2));
  for (const avr_cycle_count_t end = avr->cycle + CYCLES_PER_MS; avr->cycle < end;)
    if (avr_run(avr) == cpu_Crashed) exit(1);
}

int main(int argc, char **argv) {
  static elf_firmware_t sketch;
  uint32_t no_flags = 0;

  // simavr chats on standard output, which must carry only what the sketch sends.
  port = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (argc != 3 || elf_read_firmware(argv[1], &sketch) != 0) return 2;
  srand(atoi(argv[2]));
  signal(SIGUSR1, on_press);

  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  sketch.frequency = CYCLES_PER_MS * 1000;
  sketch.vcc = sketch.avcc = sketch.aref = 5000;
  avr_load_firmware(avr, &sketch);
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
  avr_irq_register_notify(irq(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_output, NULL);
  avr_irq_register_notify(irq(AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER), on_sample, NULL);

  for (int ms = 0; ms < BOOT_MS; ms++) run_a_millisecond();
  for (struct pollfd input = {STDIN_FILENO, POLLIN};; run_a_millisecond()) {
    unsigned char byte;
    if (poll(&input, 1, 0) <= 0) continue;
    if (read(STDIN_FILENO, &byte, 1) != 1) break;
    avr_raise_irq(irq(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
  }
  for (int ms = 0; ms < LAST_MS; ms++) run_a_millisecond();
  return 0;
}
