// The peer's side: `node ink.js STORY [RUNS]` compiles a story, then plays it at random.
const fs = require("fs");
const { Compiler } = require("inkjs/full");

const story = new Compiler(fs.readFileSync(process.argv[2], "utf8")).Compile();
const before = process.cpuUsage();
let choices = 0;
for (let run = 0; run < Number(process.argv[3] || 0); run++) {
  story.ResetState();
  for (story.ContinueMaximally(); story.currentChoices.length; story.ContinueMaximally()) {
    story.ChooseChoiceIndex(Math.floor(Math.random() * story.currentChoices.length));
    choices++;
  }
}
const used = process.cpuUsage(before);
console.log(JSON.stringify({ choices, seconds: (used.user + used.system) / 1e6 }));
