// An ESLint rule against whatever the browsers in package.json lack, by MDN's data.
// It asks TypeScript where a name is declared, so it also knows `event.submitter` from `options.submitter`.

import { createRequire } from "node:module";
import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios" };
const browsers = browserslist().map((entry) => {
  const [name, version] = entry.split(" ");
  return { name: MDN_NAMES[name] ?? name, version: parseFloat(version) };
});

function lacks({ name, version }, feature) {
  const since = (text) => parseFloat(String(text).replace("≤", "")) <= version;
  return ![feature.__compat.support[name]].flat().some((support) =>
    since(support.version_added) && !since(support.version_removed)
    && !support.partial_implementation && !support.prefix && !support.alternative_name && !support.flags);
}

// MDN files a member under the class that has it, where TypeScript may declare it on a mixin or a parent.
function withParents(type) {
  return [type, ...(type.getBaseTypes() ?? type.target?.getBaseTypes?.() ?? []).flatMap(withParents)];
}

function featuresOf(checker, type, member) {
  const types = type.isUnionOrIntersection() ? type.types : [type];
  return types.flatMap((each) => withParents(checker.getApparentType(each))).flatMap((each) => {
    const owner = api[each.symbol?.name] ?? javascript.builtins[each.symbol?.name.replace(/Constructor$/, "")];
    return owner?.[member]?.__compat ? [owner[member]] : [];
  });
}

export default {
  create(context) {
    const { program, getTypeAtLocation } = context.sourceCode.parserServices;
    const checker = program.getTypeChecker();

    function check(node, name, feature) {
      const old = feature?.__compat && browsers.find((browser) => lacks(browser, feature));
      if (old) context.report({ node, message: `${name} is missing from ${old.name} ${old.version}.` });
    }

    function checkMember(node, object, member) {
      const [onInstance] = featuresOf(checker, getTypeAtLocation(object), member);
      check(node, member, api[object.name]?.[`${member}_static`] ?? onInstance ?? api[object.name === "window" && member]);
    }

    return {
      "MemberExpression[computed=false]": (node) => checkMember(node, node.object, node.property.name),
      "ObjectPattern > Property[computed=false]": (node) => checkMember(node, node.parent, node.key.name),
      "NewExpression[callee.name=FormData][arguments.length=2]": (node) =>
        check(node, "FormData's submitter", api.FormData.FormData.submitter),
      "Program:exit"() {
        const { through, variables } = context.sourceCode.scopeManager.globalScope;
        for (const { identifier } of [...through, ...variables.flatMap(({ references }) => references)]) {
          const { name } = identifier;
          check(identifier, name, api[name] ?? api.Window[name] ?? javascript.builtins[name]);
        }
      },
    };
  },
};
