// The page's script, as the reader has changed it.

export class Script {
  /** Each step gets an `index`, and may come to hold an `edit` and a chosen `file`. */
  constructor(steps) {
    this.steps = steps;
    steps.forEach((step, index) => {
      Object.assign(step, { index, edit: null, isExercise: step.step.kind === "attempt" });
    });
  }

  /** An answer to an exercise is no change to the page: later blocks see the solution. */
  get changed() {
    return this.steps.filter((step) => !step.isExercise && (step.edit !== null || step.file));
  }

  /**
   * For each step, a text that holds all the changes on which its result may depend: its own and
   * those above it. A result is current while its history is. With none, the book's is current.
   */
  histories() {
    let above = "";
    return this.steps.map((step) => {
      const isChanged = step.edit !== null || step.file;
      const own = isChanged ? JSON.stringify([step.index, step.edit, step.file?.id]) : "";
      if (step.isExercise) return above + own;
      above += own;
      return above;
    });
  }

  /** The script as it is now, for one run. Typing does not alter it. */
  frozen() {
    const histories = this.histories();
    return this.steps.map(({ index, step, edit, lasts, isExercise, file, written, rounded }) => {
      const request = { number: index, step: { ...step, code: edit ?? step.code } };
      Object.assign(request, { lasts, file, written, rounded });
      return { index, lasts, isExercise, history: histories[index], request };
    });
  }
}
