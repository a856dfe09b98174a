/** The moments at which the model was least sure, each answered with one tap. */
import { html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { causeOf, get, post, type Stretch } from "./api";
import { define, Page } from "./page";
import { common } from "./styles";
import { between, dateField, now, weekday } from "./time";

interface Answer {
  happened: boolean;
  undo: { add: unknown; remove: unknown };
}

interface Question extends Stretch {
  name: string;
  answer?: Answer;
  saving?: boolean;
  failure?: string;
}

class Questions extends Page {
  @state() private questions?: Question[];

  override connectedCallback() {
    super.connectedCallback();
    void this.attempt(async () => (this.questions = await get<Question[]>(this.hass, "questions")));
  }

  private answer(question: Question, happened: boolean) {
    const { activity, start, end } = question;
    return this.save(question, async () => {
      const { undo } = await post<Answer>(this.hass, "answer", { activity, start, end, happened });
      return { happened, undo };
    });
  }

  private takeBack(question: Question, { undo: { add, remove } }: Answer) {
    return this.save(question, () => post(this.hass, "labels", { add, remove }).then(() => undefined));
  }

  /** A failure is told beside its question, where answering the next one does not clear it. */
  private async save(question: Question, work: () => Promise<Answer | undefined>) {
    // A second tap while the first is being saved would leave a label that Undo does not know.
    if (question.saving) return;
    question.saving = true;
    try {
      [question.answer, question.failure] = [await work(), undefined];
    } catch (error) {
      question.failure = causeOf(error);
    }
    question.saving = false;
    this.requestUpdate();
  }

  override render() {
    const hint = !this.questions
      ? "Looking through the last three days…"
      : this.questions.length
        ? "These answers would teach the model most. Leave out any that you do not remember."
        : "There is nothing in the last three days that the model is unsure of.";
    return html`${this.renderProblem()}
      <p class="quiet" role="status">${hint}</p>
      ${this.questions?.map((question) => this.renderQuestion(question))}`;
  }

  private renderQuestion(question: Question) {
    const today = dateField(this.hass, question.start) === dateField(this.hass, now());
    const { answer, failure } = question;
    const say = (happened: boolean) => () => this.answer(question, happened);
    return html`<ha-card>
      <div class="row">
        <div class="grow">
          <h2>${question.name}?</h2>
          <span class="quiet"
            >${today ? "Today" : weekday(this.hass, question.start)}, ${between(this.hass, question)}</span
          >
        </div>
        ${
          answer
            ? html`<span>You said ${answer.happened ? "yes" : "no"}.</span>
                <button @click=${() => this.takeBack(question, answer)}>Undo</button>`
            : html`<button @click=${say(true)}>Yes</button><button @click=${say(false)}>No</button>`
        }
      </div>
      ${failure ? html`<p role="alert">That was not saved: ${failure}.</p>` : nothing}
    </ha-card>`;
  }

  static override styles = common;
}

define("meanwhile-questions", Questions);
