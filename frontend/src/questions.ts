/** The Questions page: the stretches about which the model was least certain. Each is answered with one tap. */
import { html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { causeOf, command, type Stretch } from "./api";
import { define } from "./page";
import { ReplayPage } from "./replay-page";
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

class Questions extends ReplayPage {
  @state() private questions?: Question[];

  /** The list is kept once the user has started on it, because a new list would lack the answers and their Undo. */
  protected override async read() {
    const isStarted = () => this.questions?.some(({ answer, saving, failure }) => answer ?? failure ?? saving);
    if (isStarted()) return;
    const questions = await command<Question[]>(this.hass, "questions");
    if (!isStarted()) this.questions = questions;
  }

  private answer(question: Question, happened: boolean) {
    const { activity, start, end } = question;
    return this.save(question, async () => {
      const { undo } = await command<Answer>(this.hass, "answer", { activity, start, end, happened });
      return { happened, undo };
    });
  }

  private undo(question: Question, { undo: { add, remove } }: Answer) {
    return this.save(question, () => command(this.hass, "labels", { add, remove }).then(() => undefined));
  }

  /** An error is shown beside its question, so that answering the next question does not clear it. */
  private async save(question: Question, work: () => Promise<Answer | undefined>) {
    // A second tap during the save would store a label that Undo cannot remove.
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
        ? "These answers would teach the model most, and each is learned at once. Leave out any that you do not remember."
        : "There is nothing in the last three days that the model is unsure of.";
    return html`${this.renderProblem()}
      <p class="quiet" role="status">${hint}</p>
      ${this.questions?.map((question) => this.renderQuestion(question))}`;
  }

  private renderQuestion(question: Question) {
    const today = dateField(this.hass, question.start) === dateField(this.hass, now());
    const { answer, failure } = question;
    const answerWith = (happened: boolean) => () => this.answer(question, happened);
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
                <button @click=${() => this.undo(question, answer)}>Undo</button>`
            : html`<button @click=${answerWith(true)}>Yes</button><button @click=${answerWith(false)}>No</button>`
        }
      </div>
      ${failure ? html`<p role="alert">That was not saved: ${failure}.</p>` : nothing}
    </ha-card>`;
  }

  static override styles = common;
}

define("meanwhile-questions", Questions);
