// An Arduino in simavr. Usage: board uno|mega SKETCH.elf NOISE_SEED [BOOTLOADER.hex [stepped]]
//
// Its serial port is standard input and output. The voltage on A0 wanders as the seed dictates,
// and SIGUSR1 presses the button on pin 2, bounces included. It stops once its input has ended.
//
// It takes no input until the sketch has started, unless it is stepped. Then, from the moment of
// reset, each byte of input is one millisecond, a NUL is silence, and a NUL of output ends each.

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <simavr/avr_adc.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_hex.h>

enum { CYCLES_PER_MS = 16000, BOOT_MS = 200, PRESS_MS = 100, BOUNCE_MS = 6, LAST_MS = 300 };

struct board {
  const char *chip;
  char button_port;
  int button_bit;
};
static const struct board UNO = {"atmega328p", 'D', 2}, MEGA = {"atmega2560", 'E', 4};

static const struct board *board;
static avr_t *avr;
static int port;
static volatile sig_atomic_t press_ms_left;

static avr_irq_t *irq(uint32_t device, int index) { return avr_io_getirq(avr, device, index); }

static void put(unsigned char byte) {
  if (write(port, &byte, 1) != 1) exit(1);
}

static void on_output(avr_irq_t *from, uint32_t value, void *unused) { put(value); }

static void on_sample(avr_irq_t *from, uint32_t value, void *unused) {
  avr_raise_irq(irq(AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0), 1500 + rand() % 20);
}

static void on_press(int number) { press_ms_left = PRESS_MS; }

static void receive(unsigned char byte) {
  avr_raise_irq(irq(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
}

static void run_a_millisecond(void) {
  const int left = press_ms_left;
  const int bouncing = left < BOUNCE_MS || left > PRESS_MS - BOUNCE_MS;
  if (left > 0) press_ms_left--;
  avr_irq_t *button = irq(AVR_IOCTL_IOPORT_GETIRQ(board->button_port), board->button_bit);
  avr_raise_irq(button, left == 0 || (bouncing && left % 2));
  for (const avr_cycle_count_t end = avr->cycle + CYCLES_PER_MS; avr->cycle < end;)
    if (avr_run(avr) == cpu_Crashed) exit(1);
}

static void start_in_bootloader(const char *file) {
  uint32_t size, start;
  const uint8_t *code = read_ihex_file(file, &size, &start);
  if (!code || start + size > avr->flashend + 1) exit(2);
  memcpy(avr->flash + start, code, size);
  avr->pc = avr->reset_pc = start;
  avr->codeend = avr->flashend;
}

static void run_stepped(void) {
  for (unsigned char byte; read(STDIN_FILENO, &byte, 1) == 1; put(0)) {
    if (byte) receive(byte);
    run_a_millisecond();
  }
}

static void run_freely(void) {
  while (avr->reset_pc && avr->pc >= avr->reset_pc) run_a_millisecond();
  for (int ms = 0; ms < BOOT_MS; ms++) run_a_millisecond();
  for (struct pollfd input = {STDIN_FILENO, POLLIN};; run_a_millisecond()) {
    unsigned char byte;
    if (poll(&input, 1, 0) <= 0) continue;
    if (read(STDIN_FILENO, &byte, 1) != 1) break;
    receive(byte);
  }
  for (int ms = 0; ms < LAST_MS; ms++) run_a_millisecond();
}

int main(int argc, char **argv) {
  static elf_firmware_t sketch;
  uint32_t no_flags = 0;

  // simavr chats on standard output, which must carry only what the sketch sends.
  port = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (argc < 4 || elf_read_firmware(argv[2], &sketch) != 0) return 2;
  board = strcmp(argv[1], "mega") == 0 ? &MEGA : &UNO;
  srand(atoi(argv[3]));
  signal(SIGUSR1, on_press);

  avr = avr_make_mcu_by_name(board->chip);
  avr_init(avr);
  sketch.frequency = CYCLES_PER_MS * 1000;
  sketch.vcc = sketch.avcc = sketch.aref = 5000;
  avr_load_firmware(avr, &sketch);
  if (argc > 4) start_in_bootloader(argv[4]);
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
  avr_irq_register_notify(irq(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_output, NULL);
  avr_irq_register_notify(irq(AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER), on_sample, NULL);

  if (argc > 5) run_stepped();
  else run_freely();
  return 0;
}
