// What a statement that does not parse may look like once its macros are expanded. The macros themselves are not known,
// so each guess is tried, and one counts if the statement then parses.
import { after, blank, type Edit, type Rejected } from "../../syntax/recovery/edits.ts";
import type { Recovery } from "../../syntax/recovery/recover.ts";
import { append, NAME, type Respelling, replace, respell } from "../../syntax/recovery/respell.ts";
import { endOf, isWord, type Token } from "../../syntax/recovery/tokens.ts";

const MACRO = /^(?:[A-Z][A-Z\d]*_\w*|[A-Z][A-Z\d]+|__\w+|_[A-Z]\w+)$/;
const STATEMENT = /^(if|else|for|while|do|switch|case|return|goto|sizeof|new|delete|throw|namespace|using|operator)$/;
const TAG = /^(struct|union|enum|class)$/;
const TYPE = /^(void|int|char|long|short|unsigned|signed|float|double|bool|auto)$/;
const MODIFIER = /^(const|volatile|static|extern|inline|typedef|template|typename|virtual|explicit|constexpr|friend)$/;
const MAX_PLACES = 10;

/** Standard syntax and common extensions that the grammars lack. */
const RESPELLINGS: Respelling[] = [
  [/= (\{ \}) [,)]/, "0"],
  [/\w ((?:[*&] )*[*&]) = (?=.*\))/],
  [/\bnew [^()[;]*? ((?:\* )*\*) \[/],
  [/\bnew (const) /],
  // Macros among the pieces of a string.
  [/(?<=" )((?:[A-Z]\w* (?:\( [^()]* \) )?)*[A-Z]\w* \( [^()]* \))|([A-Z]\w* \( [^()]* \))(?= ")/],
  // Pointers to members.
  [/(-> \*)/, "+"],
  [/((?:\w+ (?:< [^<>]* > )?:: )*\w+ (?:< [^<>]* > )?::) \* (?:[^()]*\) \( [^()]* \) (const)\b)?/],
  [/& \w+ (\() .* (\)) ;$/, "="],
  [/\b(typeid) \(/, NAME],
  [/(?:[=(,]|\breturn|^) ?(typename) /],
  [/\b(decltype \( .* \)) \{/, NAME],
  [/^((?:extern )?template (?:class|struct) [^{]*)$/],
  [/\bif (?:(!) )?(consteval)\b/, "", "(1)"],
  [/^using .* (\. \. \.) ;/],
  [/= delete (\( " \))/],
  [/\? (\() [^?]*? (,) [^?]*? (\)) :/, "(", "+", ")"],
  [/\bcase [^:]* (\. \. \. [^:]*) :/],
  [/\bgoto (\*)/],
  [/\benum (?:\w+ )?(: [\w ]+) \{/],
  [/^(?:static |const )*(auto) \w+ =/, "int"],
  [/^(\w[\w ]* : \d+) ;$/],
  [/\w (: \d+) [={]/],
  // An attribute of a pointer, such as `char *nonnull name`.
  [/\* (?!const\b)(\w+) (?=[A-Za-z_*&])/],
  [/\* (\w*(?:null|restrict)\w*) /],
];

const isName = (token: Token | undefined): boolean =>
  isWord(token) && ![STATEMENT, TAG, TYPE, MODIFIER].some((keyword) => keyword.test(token?.text ?? ""));
const isMacro = (token: Token | undefined): boolean => MACRO.test(token?.text ?? "");

const isPlainName = ([first, ...rest]: Token[]): boolean => isName(first) && !first?.text.endsWith("_t") && !rest[0];

/** Leaving these out would lose a call or a block. */
const holdsCode = (tokens: Token[]): boolean =>
  tokens.some(
    ({ text }, i) =>
      text === "{" || (text === "(" && isName(tokens[i - 1]) && !isMacro(tokens[i - 1]) && tokens[i + 1]?.text !== "*"),
  );

const asName = (tokens: Token[]): Edit => replace(tokens, NAME);

/** The arguments in the brackets that open at a position, and the commas between them. */
function argumentsAt(tokens: Token[], open: number): { args: Token[][]; commas: Token[] } {
  const args: Token[][] = [[]];
  const commas: Token[] = [];
  for (let i = open + 1, end = after(tokens, open) - 1; i < end; i = after(tokens, i)) {
    const item = tokens.slice(i, after(tokens, i));
    if (item[0]?.text === ",") {
      commas.push(item[0]);
      args.push([]);
    } else args.at(-1)?.push(...item);
  }
  return { args, commas };
}

/** A macro can take a type, an operator, a statement or nothing as an argument. */
function* oddArguments(tokens: Token[], name: number): Generator<Edit> {
  const { args, commas } = argumentsAt(tokens, name + 1);
  const plain = args.filter((arg) => arg.length > 0 && !holdsCode(arg) && !isPlainName(arg));
  const empty = blank(commas.filter((_, i) => !args[i + 1]?.length || (i === 0 && !args[0]?.length)));
  if (empty.length > 0) yield empty;
  for (const arg of plain.slice(0, MAX_PLACES)) yield asName(arg);
  if (plain.length + empty.length > 1) yield [...plain.flatMap(asName), ...empty];
}

/** `CHECK_THROWS({ run(); }, Error)` becomes a block of statements. */
function asStatements(tokens: Token[], name: number): Edit {
  const [macro, open] = tokens.slice(name) as [Token, Token];
  const { args, commas } = argumentsAt(tokens, name + 1);
  const plain = args.filter((arg) => arg.length > 0 && !holdsCode(arg)).flatMap(asName);
  return [[macro, ""], [open, ";"], ...plain, ...[...commas, endOf(open)].map((mark): Edit[number] => [mark, ";"])];
}

/** A declaration has one type and one name. Any other words in a row are attributes, as in `unused int fd`. */
function surplusWords(tokens: Token[]): Token[] {
  const rows: Token[][] = [[]];
  for (const token of tokens) {
    if (isWord(token)) rows.at(-1)?.push(token);
    else if (token.text !== "*" && token.text !== "&") rows.push([]);
  }
  return rows.flatMap((row) => {
    if (row.some(({ text }) => STATEMENT.test(text))) return [];
    const names = row.filter((word, i) => isName(word) && !TAG.test(row[i - 1]?.text ?? ""));
    const likeliest = (words: Token[]): Token | undefined => words.findLast((word) => !isMacro(word)) ?? words.at(-1);
    const name = likeliest(names);
    const others = names.filter((word) => word !== name);
    const type = row.some(({ text }) => TYPE.test(text) || TAG.test(text)) ? undefined : likeliest(others);
    return others.filter((word) => word !== type);
  });
}

function* respellings(statement: Rejected): Generator<Edit> {
  const { tokens, error, isTopLevel } = statement;
  yield* respell(statement, RESPELLINGS);
  const [first] = tokens;
  // The grammar ends a macro's text at a comment.
  if (first?.text.startsWith("#"))
    yield [
      [
        first,
        first.text.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, (comment) =>
          comment.replace(/\\?\r?\n|./g, (piece) => (piece.endsWith("\n") ? piece : " ")),
        ),
      ],
    ];
  // `decltype` takes a comma too.
  for (const [i, { text }] of tokens.entries()) {
    const commas = text === "decltype" ? argumentsAt(tokens, i + 1).commas : [];
    if (commas.length > 0) yield commas.map((comma) => [comma, "+"]);
  }
  // A label at the end of a block, and a macro that stands for whole declarations.
  if (tokens.length === 2 && tokens[1]?.text === ":") yield* append(tokens, 1, ";");
  if (isMacro(tokens[0]) && tokens.length === 1) yield blank(tokens);
  const nearest = (test: (position: number) => boolean): number[] =>
    [...tokens.keys()]
      .filter(test)
      .sort((a, b) => Math.abs(a - error) - Math.abs(b - error))
      .slice(0, MAX_PLACES);
  const isCall = (i: number): boolean =>
    isName(tokens[i]) && tokens[i + 1]?.text === "(" && tokens[i + 1]?.partner !== undefined;
  const whole = (i: number): Token[] => tokens.slice(i, isCall(i) ? after(tokens, i + 1) : i + 1);
  const calls = nearest(isCall);
  const macros = nearest((i) => isMacro(tokens[i]));

  // A macro that writes a function's head. Its arguments are read from the source, so one can stand for all.
  const head = tokens[0]?.text === "static" ? 1 : 0;
  const body = after(tokens, head + 1);
  if (isTopLevel && isCall(head) && tokens[body]?.text === "{") yield asName(tokens.slice(head + 2, body - 1));
  // A statement, an item of a list or the head of a loop that needs no mark after it.
  for (const i of calls) {
    const end = after(tokens, i + 1);
    const next = tokens[end];
    const isLoop = next?.text === "{" || isWord(next);
    const leads = i === 0 || /^(\)|else|:)$/.test(tokens[i - 1]?.text ?? "");
    if (leads && (isMacro(tokens[i]) || isLoop)) for (const mark of ";,") yield* append(tokens, end - 1, mark);
  }
  // An attribute. Of two macros in a row, the later is likelier to be the type or the declared name.
  const isAttribute = (i: number): boolean => !isCall(i) && !/^(\.|->)$/.test(tokens[i - 1]?.text ?? "");
  const attributes = macros.filter(isAttribute).sort((a, b) => a - b);
  for (const i of attributes) yield blank(whole(i));
  if (attributes.length > 1) yield blank(attributes.filter((i) => i > error - 2).flatMap(whole));
  for (const i of calls) yield* oddArguments(tokens, i);
  for (const i of macros.filter(isCall)) {
    if (!holdsCode(whole(i))) yield* [blank(whole(i)), asName(whole(i))];
    else if (i === 0 || /^(\)|else|:)$/.test(tokens[i - 1]?.text ?? "")) yield asStatements(tokens, i);
    // It may wrap a declaration, as in `DEPRECATED(void run(), "why")`.
    const [first = []] = argumentsAt(tokens, i + 1).args;
    const rest = whole(i).filter((token) => !first.includes(token));
    if (first.length > 0 && !holdsCode(rest)) yield blank(rest);
  }
  const surplus = surplusWords(tokens);
  if (surplus.length > 0) yield blank(surplus);
}

export const recovery: Recovery = {
  directives: true,
  isWhole: ([first, last]) => isMacro(first) && (first === last || last.partner?.index === first.index + 1),
  respellings,
};
