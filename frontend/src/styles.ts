import { css } from "lit";

const COLORS = ["blue", "deep-orange", "green", "purple", "teal", "pink", "amber", "indigo", "brown", "cyan"];

export const colorOf = (index: number) => `var(--${COLORS[index % COLORS.length]}-color)`;

/** How the panel and the card draw a pause, in a lane that sets `--color`. */
export const hatching = css`repeating-linear-gradient(135deg, var(--color) 0 2px, transparent 2px 4px)`;

/** Plain elements in the colours of Home Assistant's theme. */
export const common = css`
  :host {
    display: block;
    color: var(--primary-text-color);
  }
  ha-card {
    display: block;
    padding: 16px;
    margin-bottom: 12px;
  }
  h2 {
    margin: 0 0 8px;
    font-size: 18px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  p {
    margin: 8px 0;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .quiet {
    color: var(--secondary-text-color);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .grow {
    flex: 1;
  }
  [role="alert"] {
    padding: 8px 12px;
    border-inline-start: 4px solid var(--error-color);
    background: var(--card-background-color);
    overflow-wrap: anywhere;
  }
  :host > [role="alert"] {
    position: sticky;
    top: var(--header-height, 56px);
    z-index: 5;
  }
  button,
  input,
  select {
    box-sizing: border-box;
    min-height: 40px;
    max-width: 100%;
    padding: 0 12px;
    border: 1px solid var(--divider-color);
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    font: inherit;
  }
  button {
    min-width: 40px;
    border-radius: 20px;
    color: var(--primary-color);
    font-weight: 500;
    cursor: pointer;
  }
  button.main {
    border-color: transparent;
    background: var(--primary-color);
    color: var(--text-primary-color);
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  :focus-visible {
    outline: 2px solid var(--primary-text-color);
    outline-offset: 1px;
  }
`;

/** A name beside its text, or above it on a phone. */
export const definitions = css`
  dl {
    display: grid;
    grid-template-columns: fit-content(35%) 1fr;
    gap: 6px 16px;
    margin: 0;
    overflow-wrap: anywhere;
  }
  dt {
    font-weight: 500;
  }
  dd {
    margin: 0;
  }
  @media (max-width: 500px) {
    dl {
      grid-template-columns: 1fr;
      gap: 0;
    }
    dd:not(:last-child) {
      margin-bottom: 8px;
    }
  }
`;
