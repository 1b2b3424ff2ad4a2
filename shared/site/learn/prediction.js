// Asks a question about a trace, and lets the picture move only once it has been answered.

class Prediction {
  /** @param {HTMLElement} element @param {Recorded} recorded @param {string} recipes  one per line */
  constructor(element, recorded, recipes) {
    html`<div class="asking">
        <p class="label"><b>Predict, then see</b> <span class="tally"></span></p>
        <p class="question" aria-live="polite"></p>
        <div class="reply">
          <input type="text" aria-label="Your answer" autocomplete="off">
          <select aria-label="Your answer, as a list"></select>
          <button type="button" class="check main">Check</button>
          <button type="button" class="another">Another one</button>
          <p class="outcome" role="status"></p>
        </div>
      </div>
      <div></div>`.into(element);
    element.classList.add("predict");
    this.element = element;
    this.stepper = new Stepper(find(element, ".asking + div"), recorded);
    this.input = /** @type {HTMLInputElement} */ (find(element, ".reply input"));
    this.list = /** @type {HTMLSelectElement} */ (find(element, ".reply select"));
    this.trace = RecordedTraces.unpack(recorded.traces[0]);
    const maker = new Questions(this.trace);
    this.kinds = recipes.split("\n").filter((line) => line.trim()).map((line) => maker.from(line));
    /** @type {Question[]} Those that have not been asked yet. */
    this.waiting = [];
    this.question = this.kinds[0][0];
    this.isAnswered = false;
    this.tally = { right: 0, asked: 0 };

    const check = () => this.answer(this.question.choices ? this.list.value : Questions.numbersIn(this.input.value));
    find(element, ".check").addEventListener("click", check);
    this.input.addEventListener("keydown", ({ key }) => key === "Enter" && check());
    find(element, ".another").addEventListener("click", () => this.askAnother());
    this.stepper.stage.addEventListener("click", ({ target }) => this.onClick(target));
    // The renderer draws afresh when the window's size changes.
    new MutationObserver(() => this.markPlaces()).observe(this.stepper.stage, { childList: true, subtree: true });
    this.askAnother();
  }

  /** Every question comes once, in a random order and with the kinds in turn, before any comes again. */
  askAnother() {
    if (this.waiting.length === 0) {
      this.waiting = this.kinds
        .flatMap((questions) => questions.map((question) => ({ question, key: Math.random() }))
          .sort((a, b) => a.key - b.key).map(({ question }, turn) => ({ question, turn })))
        .sort((a, b) => a.turn - b.turn).map(({ question }) => question);
    }
    const [question] = this.waiting.splice(Math.max(this.waiting.findIndex((each) => each !== this.question), 0), 1);
    const step = this.trace.steps[question.step];
    this.question = question;
    Markup.withCode(question.text).into(find(this.element, ".question"));
    html`<option value="">or choose here</option>${question.choices?.map((path) =>
      html`<option value="${path}">${Questions.nameOf(step, path).replaceAll("`", "")}</option>`)}`.into(this.list);
    this.list.value = this.input.value = "";
    this.list.hidden = !question.choices;
    this.input.hidden = Boolean(question.choices);
    this.say("", "");
    this.show(question.step, false);
  }

  /** @param {number} step @param {boolean} isAnswered */
  show(step, isAnswered) {
    this.isAnswered = isAnswered;
    this.element.classList.toggle("open", !isAnswered);
    this.element.classList.toggle("clickable", !isAnswered && Boolean(this.question.choices));
    for (const control of this.stepper.controls.querySelectorAll("[data-by], input")) control.toggleAttribute("disabled", !isAnswered);
    for (const control of [this.list, find(this.element, ".check")]) control.toggleAttribute("disabled", isAnswered);
    this.input.readOnly = isAnswered;
    this.stepper.show(step);
    this.markPlaces();
  }

  markPlaces() {
    const { about, choices, answer } = this.question;
    const marked = this.isAnswered && choices ? answer : about;
    for (const place of this.stepper.stage.querySelectorAll("[data-path]")) {
      place.classList.toggle("asked", place.getAttribute("data-path") === marked);
    }
  }

  /** @param {EventTarget | null} target */
  onClick(target) {
    const { choices, kind } = this.question;
    const place = target instanceof Element ? target.closest("[data-path], [data-from]") : null;
    const path = place?.getAttribute("data-path") ?? place?.getAttribute("data-from");
    if (this.isAnswered || !choices || !path) return;
    const choice = kind === "target" ? path.split("/")[0] : path;
    if (choices.includes(choice)) this.answer(choice);
    else this.say("", kind === "target" ? "Click a node." : "Click a slot, one row of a node, or a member such as `head_`.");
  }

  /** @param {string | undefined} given */
  answer(given) {
    const { answer, choices, why, step, reveal } = this.question;
    if (this.isAnswered) return;
    if (!given) return this.say("", choices ? "Click in the picture, or choose from the list." : "Type your answer first.");
    const isRight = given === answer;
    const words = choices ? Questions.nameOf(this.trace.steps[step], given) : given;
    if (choices) this.list.value = given;
    this.tally = { right: this.tally.right + Number(isRight), asked: this.tally.asked + 1 };
    find(this.element, ".tally").textContent = `${this.tally.right} of ${this.tally.asked} right`;
    this.say(isRight ? "right" : "wrong", isRight ? `Right. ${why}` : `Not ${words}. ${why}`);
    if (document.activeElement?.matches(".check, select")) find(this.element, ".another").focus();
    this.show(reveal, true);
  }

  /** @param {string} verdict @param {string} words */
  say(verdict, words) {
    const outcome = find(this.element, ".outcome");
    outcome.dataset.verdict = verdict;
    Markup.withCode(words).into(outcome);
  }
}
