// Reports each test as Tests/C/run.sh expects.

export default async function* reporter(events) {
  for await (const { type, data } of events) {
    if (type === "test:pass") yield `ok   ${data.name}\n`;
    if (type === "test:fail")
      yield `${data.details.error.cause?.stack ?? data.details.error}\nFAIL ${data.name}\n`;
  }
}
