/// A way out, as part of a message. If it can be said as rules, `fix` is those, as a JSON object; putting
/// the advice into a message makes them the error's `fix`.
package struct Advice: ExpressibleByStringLiteral {
  let text: StaticString
  let fix: StaticString?

  package init(_ text: StaticString, fix: StaticString?) {
    self.text = text
    self.fix = fix
  }

  package init(stringLiteral text: StaticString) { self.init(text, fix: nil) }
}
