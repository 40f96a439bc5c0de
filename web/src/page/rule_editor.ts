// CodeMirror, set up for rules. This is loaded only when the editor is first opened.

import {
    autocompletion,
    closeBrackets,
    closeBracketsKeymap,
    completeAnyWord,
    completeFromList,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import {
    bracketMatching,
    HighlightStyle,
    indentOnInput,
    indentUnit,
    StreamLanguage,
    syntaxHighlighting,
} from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import {
    drawSelection,
    EditorView,
    highlightActiveLine,
    highlightActiveLineGutter,
    keymap,
    lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

export interface Mistake {
    /** Both count from 1. An error that concerns the whole scene has no place. */
    place?: { line: number; column: number };
    message: string;
}

// These words only colour and complete the text. docs/rules.md describes the language.
const KEYWORDS =
    "uniform const struct in out inout if else switch case default for while do break continue return";
const TYPES =
    "void float int uint bool vec vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 " +
    "Boid Neighbor Sums Memory Totals Cell sampler2D";
const BUILTINS =
    "abs sign floor ceil round fract mod min max clamp mix step smoothstep sqrt inversesqrt pow exp exp2 log log2 " +
    "radians degrees sin cos tan asin acos atan tanh length distance dot cross normalize reflect transpose inverse " +
    "limit random gaussian slope wall pick cellAt smoothCellAt meanAround deposit take die hatch eat texture world PI";
const FIELDS =
    "position velocity id species memory offset found size origin center food pointer count totals";

const setOf = (words: string) => Object.fromEntries(words.split(" ").map((word) => [word, true]));

const language = StreamLanguage.define(
    clike({
        name: "rule",
        keywords: setOf(KEYWORDS),
        types: setOf(TYPES),
        builtin: setOf(BUILTINS),
        blockKeywords: setOf("if else switch for while do struct"),
        atoms: setOf("true false"),
    }),
);

const colors = HighlightStyle.define([
    { tag: tags.comment, color: "var(--dim)" },
    { tag: tags.keyword, color: "#cda0ff" },
    { tag: tags.typeName, color: "var(--accent)" },
    { tag: [tags.number, tags.atom], color: "var(--caution)" },
    { tag: tags.standard(tags.variableName), color: "#5fd4ff" },
]);

const theme = EditorView.theme(
    {
        "&": { height: "100%" },
        "&.cm-focused": { outline: "none" },
        ".cm-scroller": { fontFamily: "var(--code)", lineHeight: "1.55" },
        ".cm-content": { padding: "8px 0" },
        // The rest of a wrapped line is indented.
        ".cm-line": { paddingLeft: "calc(4px + 6ch)", textIndent: "-6ch" },
        ".cm-gutters": { border: "none", background: "var(--ground)", color: "#5d6a7d" },
        ".cm-gutter-lint": { width: "1.1em" },
        ".cm-lint-marker": { width: "0.7em", height: "0.7em", marginTop: "0.25em" },
        ".cm-activeLine, .cm-activeLineGutter": { background: "#8c99aa14" },
        ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
        ".cm-selectionBackground": { background: "#18706899 !important" },
        ".cm-tooltip": { border: "1px solid var(--line)", borderRadius: "5px", background: "var(--raised)" },
        ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--lit)" },
    },
    { dark: true },
);

export class RuleEditor {
    private readonly view: EditorView;
    private readonly extensions: Extension;
    private isSettingText = false;

    /** Tab indents, so Esc calls `onLeave`, which must move the focus elsewhere. */
    constructor(parent: HTMLElement, text: string, onType: (text: string) => void, onLeave: () => void) {
        const words = [KEYWORDS, TYPES, BUILTINS, FIELDS].join(" ").split(" ");
        const leave = () => (onLeave(), true);
        this.extensions = [
            lineNumbers(),
            EditorView.lineWrapping,
            lintGutter(),
            highlightActiveLine(),
            highlightActiveLineGutter(),
            drawSelection(),
            history(),
            language,
            syntaxHighlighting(colors),
            theme,
            indentUnit.of("    "),
            indentOnInput(),
            bracketMatching(),
            closeBrackets(),
            // Nothing is chosen until an arrow is pressed, so Enter at the end of a word still starts a line.
            autocompletion({
                override: [completeFromList(words), completeAnyWord],
                icons: false,
                selectOnOpen: false,
            }),
            keymap.of([
                ...closeBracketsKeymap,
                ...defaultKeymap,
                ...historyKeymap,
                indentWithTab,
                { key: "Escape", run: leave },
            ]),
            EditorView.contentAttributes.of({ "aria-label": "The rule's text. Esc leaves it." }),
            EditorView.updateListener.of((update) => {
                if (update.docChanged && !this.isSettingText) onType(update.state.doc.toString());
            }),
        ];
        this.view = new EditorView({ parent, doc: text, extensions: this.extensions });
    }

    focus(): void {
        this.view.focus();
    }

    /** A new scene starts a new history, so that undo cannot bring in another scene's rule. */
    setText(text: string, isNewScene: boolean): void {
        const { doc } = this.view.state;
        if (isNewScene)
            return this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
        if (text === doc.toString()) return;
        this.isSettingText = true;
        this.view.dispatch({
            changes: { from: 0, to: doc.length, insert: text },
            annotations: isolateHistory.of("full"),
        });
        this.isSettingText = false;
    }

    private offsetOf(place: NonNullable<Mistake["place"]>): number {
        const { doc } = this.view.state;
        const line = doc.line(Math.min(place.line, doc.lines));
        // The compiler counts characters, and the editor counts UTF-16 units.
        return line.from + [...line.text].slice(0, place.column - 1).join("").length;
    }

    mark(mistake: Mistake | undefined): void {
        const { state } = this.view;
        // The error's text takes room under the editor, and must not cover the line that is being typed.
        if (mistake && this.view.hasFocus) this.view.dispatch({ scrollIntoView: true });
        if (!mistake?.place) return this.view.dispatch(setDiagnostics(state, []));
        const from = this.offsetOf(mistake.place);
        const to = Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, state.doc.lineAt(from).to));
        this.view.dispatch(
            setDiagnostics(state, [{ from, to, severity: "error", message: mistake.message }]),
        );
    }

    goTo(mistake: Mistake | undefined): void {
        if (mistake?.place)
            this.view.dispatch({ selection: { anchor: this.offsetOf(mistake.place) }, scrollIntoView: true });
        this.focus();
    }
}
