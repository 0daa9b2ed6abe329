// Prints each instant in the ways that JavaScript does. check.py describes the input and the output.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
for (const line of lines) {
  const [seconds, nanoseconds, zone] = line.split(" ");
  process.env.TZ = zone;
  const date = new Date(seconds * 1000 + Math.floor(nanoseconds / 1e6));
  const offset = -60 * date.getTimezoneOffset();
  const print = (name, shown, step, text) => console.log([line, name, shown, step, text].join("\t"));
  const local = (locale, dateStyle, timeStyle) => date.toLocaleString(locale, { dateStyle, timeStyle });
  print("toString", offset, 1e9, date.toString());
  print("toUTCString", 0, 1e9, date.toUTCString());
  print("toISOString", 0, 1e6, date.toISOString());
  print("toDateString", `day ${offset}`, 1e9, date.toDateString());
  print("en-US medium", `local ${offset}`, 1e9, local("en-US", "medium", "medium"));
  print("en-US long", `local ${offset}`, 60e9, local("en-US", "long", "short"));
  print("en-US full", `local ${offset}`, 1e9, local("en-US", "full", "medium"));
  print("en-GB medium", `local ${offset}`, 1e9, local("en-GB", "medium", "medium"));
}
