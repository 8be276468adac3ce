// The least that a home-made die can be: it is silent until it gets an "r", and then prints a 4.

void setup() { Serial.begin(9600); }

void loop() {
  if (Serial.read() == 'r') Serial.println(4);
}
