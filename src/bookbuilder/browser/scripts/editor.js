// A plain textarea, laid with invisible text over the coloured listing. Tab moves on, as ever.

import { coloured } from "./colours.js";

const INDENT = "    ";

export class Editor {
  #field = null;

  constructor(listing, code, { onChange, onSubmit, onFocus }) {
    Object.assign(this, { listing, code, onChange, onSubmit, onFocus });
    this.original = [...listing.childNodes];
  }

  open(code) {
    if (this.#field) {
      this.#field.value = code;
      this.#paint();
      return;
    }
    this.#field = Object.assign(document.createElement("textarea"), {
      value: code,
      wrap: "off",
      spellcheck: false,
      autocapitalize: "off",
      ariaLabel: "Python code. Control and Enter runs it.",
      oninput: () => {
        this.#paint();
        this.onChange(this.#field.value);
      },
      onfocus: () => this.onFocus(),
      onscroll: () => this.#follow(),
      onkeydown: (event) => this.#press(event),
    });
    this.#field.setAttribute("autocorrect", "off");
    this.#field.setSelectionRange(0, 0);
    this.listing.inert = true;
    this.listing.after(this.#field);
    this.#paint();
  }

  focus() {
    if (!this.#field) this.open(this.code);
    const tabs = this.listing.closest(".tabbed-set");
    const tab = this.listing.closest(".tabbed-block");
    tabs?.querySelectorAll(":scope > input")[[...tab.parentNode.children].indexOf(tab)].click();
    this.listing.closest("details")?.setAttribute("open", "");
    this.#field.focus();
  }

  close() {
    this.#field?.remove();
    this.#field = null;
    this.listing.inert = false;
    this.listing.replaceChildren(...this.original);
  }

  #paint() {
    const { value } = this.#field;
    this.listing.replaceChildren(...(value === this.code ? this.original : coloured(`${value}\n`)));
    this.#follow();
  }

  #follow() {
    this.#field.scrollTop = 0;
    this.listing.scrollLeft = this.#field.scrollLeft;
  }

  #press(event) {
    if (event.isComposing) return;
    const { value, selectionStart: start, selectionEnd: end } = this.#field;
    const line = value.slice(0, start).split("\n").at(-1);
    if (event.key === "Enter") {
      event.preventDefault();
      if (event.ctrlKey || event.metaKey || event.shiftKey) return this.onSubmit();
      const indent = line.match(/^ */)[0] + (/^[^#]*:\s*(#.*)?$/.test(line) ? INDENT : "");
      // The only way to insert text that Undo knows about.
      document.execCommand("insertText", false, `\n${indent}`);
    } else if (event.key === "Backspace" && start === end && /^ +$/.test(line)) {
      this.#field.selectionStart -= ((line.length - 1) % INDENT.length) + 1;
    }
  }
}
