import { configs as lit } from "eslint-plugin-lit";
import typescript from "typescript-eslint";

export default [...typescript.configs.strict, lit["flat/recommended"]];
