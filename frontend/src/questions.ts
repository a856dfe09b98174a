/** The moments at which the model was least sure, each answered with one tap. */
import { html } from "lit";
import { state } from "lit/decorators.js";
import { get, type Label, newLabel, post, type Stretch } from "./api";
import { define, Page } from "./page";
import { common } from "./styles";
import { between, dateField, now, weekday } from "./time";

interface Question extends Stretch {
  name: string;
  answer?: Label;
}

class Questions extends Page {
  @state() private questions?: Question[];
  private saving = new Set<Question>();

  override connectedCallback() {
    super.connectedCallback();
    void this.attempt(async () => (this.questions = await get<Question[]>(this.hass, "questions")));
  }

  /** A second tap while the first is being saved would leave a label that Undo does not know. */
  private async answer(question: Question, answer?: Label) {
    if (this.saving.has(question)) return;
    this.saving.add(question);
    await this.attempt(async () => {
      await post(this.hass, "labels", {
        add: answer ? [answer] : [],
        remove: question.answer ? [question.answer.id] : [],
      });
      this.questions = this.questions?.map((one) => (one === question ? { ...question, answer } : one));
    });
    this.saving.delete(question);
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
    const say = (happened: boolean) => () => this.answer(question, newLabel(question, happened));
    return html`<ha-card>
      <div class="row">
        <div class="grow">
          <h2>${question.name}?</h2>
          <span class="quiet"
            >${today ? "Today" : weekday(this.hass, question.start)}, ${between(this.hass, question)}</span
          >
        </div>
        ${
          question.answer
            ? html`<span>You said ${question.answer.happened ? "yes" : "no"}.</span>
                <button @click=${() => this.answer(question)}>Undo</button>`
            : html`<button @click=${say(true)}>Yes</button><button @click=${say(false)}>No</button>`
        }
      </div>
    </ha-card>`;
  }

  static override styles = common;
}

define("meanwhile-questions", Questions);
