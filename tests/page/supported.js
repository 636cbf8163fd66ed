// An ESLint rule: use nothing that the given browsers lack, by MDN's tables.
// It asks TypeScript what each name is, so it knows `dialog.showModal` from a method of our own.

import { createRequire } from "node:module";
import ts from "typescript";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const features = { ...api, ...javascript.builtins };
const OPTIONS = { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, types: [] };

let program;

function programWith(file) {
  if (!program?.getSourceFile(file)) {
    const siblings = ts.sys.readDirectory(`${file}/..`, [".js", ".ts"], [], ["*"]);
    program = ts.createProgram([file, ...siblings], OPTIONS);
  }
  return program;
}

/** MDN files a member under the interface that has it, where TypeScript may use a mixin. */
function lineage(checker, type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((each) => lineage(checker, each));
  const { symbol } = checker.getApparentType(type);
  if (!symbol) return [];
  const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
  const name = symbol.name.replace(/^Readonly|Constructor$/, "").replace(/^.+\d+.*Array$/, "TypedArray");
  return [name, ...bases.flatMap((base) => lineage(checker, base))];
}

/** MDN's entry for an identifier, if it names a part of the platform. */
function featureOf(checker, node) {
  const { parent, text } = node;
  let owner;
  if (ts.isPropertyAccessExpression(parent) && parent.name === node) owner = parent.expression;
  if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node) owner = parent.parent;
  const type = owner && checker.getNonNullableType(checker.getTypeAtLocation(owner));
  const symbol = type ? checker.getApparentType(type).getProperty(text) : checker.getSymbolAtLocation(node);
  if (!symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()))) return;
  const names = type ? [owner.text, ...lineage(checker, type)] : ["Window"]; // a class's own name, for statics
  const holders = names.flatMap((name) => (name === "Window" ? [api.Window, features] : [features[name]]));
  return holders.map((holder) => holder?.[text] ?? holder?.[`${text}_static`]).find(Boolean);
}

/** A part of a feature counts as support. A prefix or a flag does not. */
function isIn(statements, version) {
  const reached = (since) => Boolean(since) && parseFloat(since.replace("≤", "")) <= version;
  return [statements].flat().some(
    (each) =>
      reached(each.version_added) &&
      !reached(each.version_removed) &&
      !(each.prefix || each.flags || each.alternative_name),
  );
}

export default {
  meta: { schema: [{ type: "object" }] },
  create: (context) => ({
    Program() {
      const checker = programWith(context.filename).getTypeChecker();
      const visit = (node) => {
        const support = ts.isIdentifier(node) && featureOf(checker, node)?.__compat?.support;
        for (const [browser, version] of support ? Object.entries(context.options[0]) : []) {
          if (isIn(support[browser], version)) continue;
          const loc = context.sourceCode.getLocFromIndex(node.getStart());
          context.report({ loc, message: `${node.text} is not in ${browser} ${version}` });
        }
        ts.forEachChild(node, visit);
      };
      visit(program.getSourceFile(context.filename));
    },
  }),
};
