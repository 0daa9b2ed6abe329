/** A range of a text's UTF-8 form, which is how the library gives places. */
export interface Span {
  offset: number;
  length: number;
}

/**
 * A text area in which a span can be marked. A text area cannot style part of its text, so an invisible
 * copy lies under it and holds the mark. The copy also gives the area its height, so the two scroll as one.
 */
export class Editor {
  readonly #area: HTMLTextAreaElement;
  readonly #copy: HTMLElement;

  constructor(area: HTMLTextAreaElement, onEdit: () => void) {
    this.#area = area;
    this.#copy = area.previousElementSibling as HTMLElement;
    area.addEventListener("input", () => {
      this.unmark();
      onEdit();
    });
    this.unmark();
  }

  get text(): string {
    return this.#area.value;
  }

  set text(text: string) {
    this.#area.value = text;
    this.unmark();
  }

  get bytes(): Uint8Array {
    return new TextEncoder().encode(this.text);
  }

  /** The last line break keeps room for an empty last line. */
  unmark(): void {
    this.#copy.textContent = `${this.text}\n`;
  }

  /** A span with no length is widened to one character, so that it can be seen. */
  mark({ offset, length }: Span): HTMLElement {
    const { bytes, text } = this;
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const start = decoder.decode(bytes.subarray(0, offset)).length;
    const [firstCharacter = ""] = text.slice(start, start + 2);
    const marked = decoder.decode(bytes.subarray(offset, offset + length)).trimEnd() || firstCharacter;
    const mark = document.createElement("mark");
    mark.textContent = marked;
    this.#copy.replaceChildren(text.slice(0, start), mark, `${text.slice(start + marked.length)}\n`);
    return mark;
  }
}
