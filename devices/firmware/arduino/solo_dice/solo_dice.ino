// Dice for solo, on an Arduino Uno, Nano or similar board. Wiring and flashing are in docs/firmware.md.

// Set to 1 if a button joins BUTTON_PIN to ground: each roll then waits for a press.
#ifndef USE_BUTTON
#define USE_BUTTON 0
#endif

const uint8_t BUTTON_PIN = 2;
const uint8_t NOISE_PIN = A0;  // Connected to nothing.

const uint32_t MOST_DICE = 1000;
const uint32_t MOST_SIDES = 1000000;
const uint32_t DEBOUNCE_MS = 25;

// Random numbers: xoshiro128**, with noise stirred in. A floating pin is too biased to use raw.

uint32_t pool[4] = {0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344};

uint32_t rotated(uint32_t bits, uint8_t by) { return (bits << by) | (bits >> (32 - by)); }

uint32_t nextWord() {
  const uint32_t bits = rotated(pool[1] * 5, 7) * 9;
  const uint32_t shifted = pool[1] << 9;
  pool[2] ^= pool[0];
  pool[3] ^= pool[1];
  pool[1] ^= pool[2];
  pool[0] ^= pool[3];
  pool[2] ^= shifted;
  pool[3] = rotated(pool[3], 11);
  return bits;
}

void stir(uint32_t noise) {
  pool[0] += noise;
  nextWord();
}

uint32_t rollDie(uint32_t sides) {
  stir(analogRead(NOISE_PIN));
  // Without the lowest 2^32 mod sides words, every face has the same number of them.
  const uint32_t surplus = (UINT32_C(0) - sides) % sides;
  uint32_t bits;
  do {
    bits = nextWord();
  } while (bits < surplus);
  return bits % sides + 1;
}

// The protocol. The open roll has a count above 0.

uint32_t rollId, rollCount, rollSides;

void startReply(const char *token) {
  Serial.print(token);
  Serial.print(' ');
  Serial.print(rollId);
}

void finishRoll() {
  startReply("ROLLED");
  for (; rollCount > 0; rollCount--) {
    Serial.print(' ');
    Serial.print(rollDie(rollSides));
  }
  Serial.println();
}

// Reads the line's next word, which must be a whole number below 2^31.
bool readNumber(uint32_t &number) {
  const char *token = strtok(NULL, " ");
  if (token == NULL || token[strspn(token, "0123456789")] != '\0') return false;
  number = strtoul(token, NULL, 10);
  return number <= 0x7FFFFFFF;
}

void openRoll(uint32_t id) {
  uint32_t count, sides;
  rollId = id;
  rollCount = 0;
  if (!readNumber(count) || count < 1 || count > MOST_DICE ||
      !readNumber(sides) || sides < 1 || sides > MOST_SIDES) {
    startReply("ERROR");
    Serial.println(" count or sides out of range");
    return;
  }
  rollCount = count;
  rollSides = sides;
  if (USE_BUTTON) {
    startReply("WAIT");
    Serial.println();
  } else {
    finishRoll();
  }
}

void obey(char *line) {
  const char *command = strtok(line, " ");
  uint32_t id;
  if (command == NULL) return;
  if (strcmp(command, "HELLO") == 0) {
    rollCount = 0;
    Serial.println("SOLO 1 Arduino");
  } else if (strcmp(command, "ROLL") == 0 && readNumber(id)) {
    openRoll(id);
  } else if (strcmp(command, "CANCEL") == 0 && readNumber(id) && id == rollId) {
    rollCount = 0;
  }
}

void readSerial() {
  static char line[40];
  static uint8_t length = 0;  // The size of the buffer marks a line too long to be a command.
  while (Serial.available() > 0) {
    const char received = Serial.read();
    // The host's clock is not ours, so when a byte arrives is noise too.
    stir(micros());
    if (received == '\n' || received == '\r') {
      if (length < sizeof line) {
        line[length] = '\0';
        obey(line);
      }
      length = 0;
    } else if (length < sizeof line) {
      line[length++] = received;
    }
  }
}

// True once for each press, however the contacts bounce and however long it is held.
bool buttonPressed() {
  static bool down = false;
  static uint32_t lastDownAt = 0;
  if (digitalRead(BUTTON_PIN) == HIGH) {
    if (millis() - lastDownAt > DEBOUNCE_MS) down = false;
    return false;
  }
  const bool fresh = !down;
  down = true;
  lastDownAt = millis();
  return fresh;
}

void setup() {
  pinMode(BUTTON_PIN, INPUT_PULLUP);
  pinMode(LED_BUILTIN, OUTPUT);
  for (uint16_t sample = 0; sample < 1024; sample++) stir(analogRead(NOISE_PIN));
  Serial.begin(115200);
  Serial.println("SOLO 1 Arduino");
}

void loop() {
  readSerial();
  if (USE_BUTTON && buttonPressed() && rollCount > 0) {
    stir(micros());
    finishRoll();
  }
  digitalWrite(LED_BUILTIN, rollCount > 0 ? HIGH : LOW);
}
