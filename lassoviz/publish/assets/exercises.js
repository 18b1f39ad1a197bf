// An exercise: the reader's code, kept in this browser, and what it prints and draws.

import { Host } from "../../live/assets/host.js";

const INDENT = "    ";

export class Exercise {
  constructor(root, python) {
    Object.assign(this, { python, id: root.id, key: `lassoviz ${location.pathname} ${root.id}` });
    for (const part of ["editor", "run", "stop", "reset", "printed", "drawn"])
      this[part] = root.querySelector(`.${part}`);
    const { editor } = this;
    this.show(this.remembered() ?? editor.defaultValue);
    editor.addEventListener("input", () => this.edited());
    editor.addEventListener("keydown", (event) => this.key(event));
    this.run.addEventListener("click", () => this.runCode());
    this.stop.addEventListener("click", () => this.stopCode());
    this.reset.addEventListener("click", () => this.startAgain());
    python.started.then(({ whyNot }) => {
      if (!whyNot) return;
      this.run.disabled = true;
      this.printed.textContent = `${whyNot} So this code cannot be run here.`;
    });
  }

  // A browser may forbid storage. The exercise still works, until the page is left.
  remembered() {
    try {
      return localStorage.getItem(this.key);
    } catch {
      return null;
    }
  }

  edited() {
    this.editor.rows = this.editor.value.split("\n").length;
    try {
      localStorage.setItem(this.key, this.editor.value);
    } catch {}
  }

  show(code) {
    this.editor.value = code;
    this.editor.rows = code.split("\n").length;
  }

  startAgain() {
    if (
      this.editor.value === this.editor.defaultValue ||
      !confirm("Throw away your code, and start again?")
    )
      return;
    this.show(this.editor.defaultValue);
    this.edited();
  }

  // Tab indents, except straight after Escape, when it leaves. Enter keeps the indentation.
  key(event) {
    const [{ key, shiftKey, ctrlKey, metaKey }, leaving] = [event, this.lastKey === "Escape"];
    this.lastKey = key;
    const line = this.editor.value.slice(0, this.editor.selectionStart).split("\n").at(-1);
    const type = (text) => document.execCommand("insertText", false, text); // unlike setRangeText, it can be undone
    if (key === "Enter" && (shiftKey || ctrlKey || metaKey)) this.runCode();
    else if (key === "Enter")
      type(`\n${line.match(/^ */)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
    else if (key === "Tab" && !shiftKey && !leaving) type(INDENT);
    else return;
    event.preventDefault();
  }

  async runCode() {
    if (this.run.disabled) return;
    const [figure, code] = [this.id, this.editor.value];
    this.dropFigure();
    [this.run.disabled, this.stop.disabled] = [true, false];
    this.printed.textContent = "Running…";
    const restarted = () => this.stopped();
    this.python.onRestart.add(restarted);
    const reply = await this.python.call({ figure, code }).catch((error) => ({ printed: error }));
    this.python.onRestart.delete(restarted);
    this.printed.textContent = reply.printed;
    [this.run.disabled, this.stop.disabled] = [false, !reply.description]; // a figure goes on calling the code
    if (!reply.description) return;
    this.host = new Host(this.drawn, reply.description, reply.first.state);
    this.host.take(reply.first);
    this.python.known.add(figure);
    this.host.connect(this.python.source(figure, { code }, this.host));
  }

  stopCode() {
    this.dropFigure();
    this.python.restart();
    this.stopped();
  }

  stopped() {
    [this.run.disabled, this.stop.disabled] = [false, true];
    this.printed.textContent = "Stopped. Is there a loop that never ends?";
  }

  dropFigure() {
    this.host?.close();
    this.drawn.replaceChildren();
  }
}
