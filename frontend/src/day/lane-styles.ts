import { css } from "lit";
import { hatching } from "../styles";

export const laneStyles = css`
  .scroller {
    overflow-x: auto;
    direction: ltr;
  }
  .scroller:focus-visible {
    outline: 1px dotted var(--secondary-text-color);
  }
  .grid {
    --names: min(150px, 26vw);
    position: relative;
    display: grid;
    grid-template-columns: var(--names) 1fr;
    align-items: stretch;
    width: calc(var(--names) + (100% - var(--names)) * var(--zoom));
    user-select: none;
  }
  .name {
    position: sticky;
    left: 0;
    z-index: 3;
    align-content: center;
    padding-right: 8px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
    background: var(--card-background-color);
  }
  .area {
    padding-top: 10px;
    font-weight: 500;
  }
  .small,
  .ruler {
    font-size: 12px;
  }
  .ruler,
  .lane {
    position: relative;
    height: 22px;
  }
  .ruler span {
    position: absolute;
    padding-left: 3px;
    white-space: nowrap;
  }
  .lane,
  svg {
    background: linear-gradient(to right, var(--divider-color) 1px, transparent 0) 0 0 / var(--tick) 100%;
  }
  .lane {
    height: 36px;
    border-top: 1px solid var(--divider-color);
    cursor: crosshair;
  }
  .bar,
  .pause {
    position: absolute;
    top: 6px;
    height: 24px;
    min-width: 5px;
    min-height: 0;
    padding: 0;
    border: 1px solid var(--color);
    border-radius: 4px;
    background: var(--color);
    cursor: grab;
  }
  .bar {
    z-index: 1;
  }
  .guess {
    background: color-mix(in srgb, var(--color) 30%, var(--card-background-color));
  }
  .pause {
    top: 13px;
    height: 10px;
    min-width: 0;
    border: none;
    border-radius: 0;
    background: ${hatching};
    cursor: inherit;
  }
  /* A denial is crossed out. It is taller than a stretch, so that it can be reached beside or under a stretch. */
  .denial {
    --line: var(--secondary-text-color);
    top: 1px;
    z-index: 0;
    height: 34px;
    border: 1px dashed var(--line);
    border-radius: 0;
    background:
      linear-gradient(to top right, transparent calc(50% - 1px), var(--line) 50%, transparent calc(50% + 1px)),
      linear-gradient(to top left, transparent calc(50% - 1px), var(--line) 50%, transparent calc(50% + 1px));
    cursor: pointer;
  }
  .from-before {
    border-left: none;
    border-top-left-radius: 0;
    border-bottom-left-radius: 0;
  }
  .goes-on {
    border-right: none;
    border-top-right-radius: 0;
    border-bottom-right-radius: 0;
  }
  .lifted {
    opacity: 0.4;
  }
  .selected {
    box-shadow: 0 0 0 2px var(--primary-text-color);
  }
  /* On a phone, the editor covers the lower half of the screen. */
  @media (width < 600px) {
    .selected {
      scroll-margin-bottom: 60vh;
    }
  }
  /* A finger scrolls the day, unless the finger is on the selected stretch. */
  .selected:not(.denial) {
    z-index: 2;
    touch-action: none;
  }
  .draft {
    z-index: 4;
    box-sizing: border-box;
    border: 2px dashed var(--primary-text-color);
    background: color-mix(in srgb, var(--color) 60%, transparent);
    pointer-events: none;
  }
  .draft b {
    position: absolute;
    bottom: 100%;
    padding: 0 4px;
    font: 12px sans-serif;
    white-space: nowrap;
    background: var(--card-background-color);
  }
  .draft.late b {
    right: 0;
  }
  .gaps {
    position: absolute;
    inset: 22px 0 0 var(--names);
    pointer-events: none;
  }
  .gap {
    position: absolute;
    height: 100%;
    min-width: 2px;
    container-type: inline-size;
    background: radial-gradient(var(--divider-color) 1px, transparent 1.5px) 0 0 / 6px 6px
      color-mix(in srgb, var(--secondary-text-color) 12%, transparent);
    text-align: center;
    line-height: 36px;
  }
  @container (width < 56px) {
    .gap span {
      display: none;
    }
  }
  svg {
    box-sizing: border-box;
    width: 100%;
    height: 19px;
    padding: 4px 0;
  }
  path {
    fill: var(--secondary-text-color);
    stroke: var(--secondary-text-color);
    stroke-width: 0.6px;
    vector-effect: non-scaling-stroke;
  }
`;
