// Describes the library in the lines that `surface.ts` compares: its values at run time, and its types as the compiler
// sees them. Types are followed by structure, so those that are not exported are free to move and to change name.
import ts from "typescript";
import { unique } from "./surface.ts";

const MAX_DEPTH = 5;
const PRIMITIVES = {
  string: ts.TypeFlags.StringLike,
  number: ts.TypeFlags.NumberLike,
  boolean: ts.TypeFlags.BooleanLike,
};

export async function valueLines(library, root) {
  const repository = await library.openRepository(root);
  const members = [];
  for (let owner = repository; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    members.push(...Object.getOwnPropertyNames(owner).filter((name) => name !== "constructor"));
  }
  const lines = [
    ...Object.entries(library).map(([name, value]) => `${name}: ${typeof value}`),
    ...members.map((name) => `Repository.${name}: ${typeof repository[name]}`),
  ];
  await repository.close();
  return unique(lines);
}

/** `entry` is the library's source file, or a build's declaration file. */
export function typeLines(entry) {
  const program = ts.createProgram([entry], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ["lib.es2023.d.ts"],
    types: ["node"],
    allowImportingTsExtensions: true,
    noEmit: true,
  });
  const checker = program.getTypeChecker();
  const lines = [];
  const isOurs = (symbol) =>
    !symbol?.declarations?.some((each) => /node_modules\/(typescript|@types)\//.test(each.getSourceFile().fileName));
  const isOptional = (symbol) => (symbol.flags & ts.SymbolFlags.Optional) !== 0;

  function describeCall(signature, path, isInput, parents) {
    for (const [index, parameter] of signature.parameters.entries()) {
      const name = `${path}.argument${index + 1}`;
      if (!isInput && !checker.isOptionalParameter(parameter.valueDeclaration)) lines.push(`${name} is required`);
      describe(checker.getTypeOfSymbol(parameter), name, !isInput, parents);
    }
    const result = signature.getReturnType();
    const awaited = checker.getAwaitedType(result);
    describe(awaited, `${path}.${awaited === result ? "result" : "awaited"}`, isInput, parents);
  }

  /** An input must go on accepting all that it did, and an output must go on holding all that it did. */
  function describe(type, path, isInput, parents) {
    if (type.isUnion()) {
      for (const each of type.types) describe(each, path, isInput, parents);
      return;
    }
    // `string & {}` takes any string.
    const flags = type.isIntersection() ? type.types[0].flags : type.flags;
    const primitive = Object.keys(PRIMITIVES).find((name) => flags & PRIMITIVES[name]);
    if (type.isStringLiteral()) lines.push(`${path}: ${JSON.stringify(type.value)}`);
    if (primitive && !(isInput && type.isStringLiteral())) lines.push(`${path}: ${primitive}`);
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return;
    const isList = checker.isArrayType(type) || checker.isTupleType(type);
    const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    lines.push(`${path}: ${isList ? "array" : signatures.length > 0 ? "function" : "object"}`);
    if (parents.includes(type) || parents.length >= MAX_DEPTH) return;
    if (isList) {
      for (const item of checker.getTypeArguments(type)) describe(item, `${path}[]`, isInput, parents);
      return;
    }
    const inner = [...parents, type];
    for (const signature of signatures) describeCall(signature, path, isInput, inner);
    if (signatures.length > 0) return;
    for (const property of type.getProperties().filter(isOurs)) {
      const name = `${path}.${property.name}`;
      if (!isOptional(property)) lines.push(`${name} is ${isInput ? "required" : "always there"}`);
      describe(checker.getTypeOfSymbol(property), name, isInput, inner);
    }
  }

  for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const { name } = exported;
    if (symbol.flags & ts.SymbolFlags.Value) describe(checker.getTypeOfSymbol(symbol), name, false, []);
    if (!(symbol.flags & ts.SymbolFlags.Type)) continue;
    // The functions that take or give a type describe it in depth, so its own name needs only the first level.
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const members = type.isUnion()
      ? type.types.filter((each) => each.isStringLiteral()).map((each) => `: "${each.value}"`)
      : type
          .getProperties()
          .filter(isOurs)
          .map((property) => `.${property.name}`);
    lines.push(`type ${name}`, ...members.map((member) => `type ${name}${member}`));
  }
  return unique(lines);
}
