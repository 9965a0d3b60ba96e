package lang

import (
	"path"
	"slices"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// Vue, Svelte and Astro files are markup around scripts. The scripts are parsed as TypeScript, with the rest blanked.
var (
	vue    = componentLanguage("vue")
	svelte = componentLanguage("svelte")
	astro  = componentLanguage("astro")
)

func componentLanguage(name string) *Language {
	return &Language{
		Name:       name,
		Family:     "javascript",
		Extensions: []string{"." + name},
		Grammar: &syntax.Grammar{
			Language: grammar.LanguageTypescript, Queries: []string{ecmascriptQuery, typescriptQuery}, References: references("ecmascript", "markup"),
			Prepare: keepScripts, Finish: readMarkup,
		},
		Imports: componentImports,
	}
}

var (
	// A script element, Astro's front matter, or else a comment, in which neither counts.
	scriptElement = text.Pattern(`(?s)<script\b(?:[^>"']|"[^"]*"|'[^']*')*>(.*?)</script\s*>|\A\s*---\n(.*?\n)---|<!--.*?-->`)
	outerElement  = text.Pattern(`(?ms)^<(template)\b.*?^</template>|^<(style)\b.*?</style>`)
	componentTag  = text.Pattern(`<([A-Z]\w*|[a-z][a-z0-9]*(?:-[a-z0-9]+)+)[\s/>.]`)
	// A call, or a handler that is given by name: @click="save" or onclick={save}.
	markupUse = text.Pattern(`\b([A-Za-z_]\w*)\(|\s(?:@|v-on:|on:?)[\w.:|-]+=["{](\w+)["}]`)
)

// keepScripts blanks all but the code of the scripts.
func keepScripts(source []byte) {
	kept := 0
	for _, match := range scriptElement().FindAllSubmatchIndex(source, -1) {
		if code := firstGroup(match); code.End > 0 {
			blank(source[kept:code.Start])
			kept = code.End
		}
	}
	blank(source[kept:])
}

// firstGroup returns the first group that took part in a match, or an empty span.
func firstGroup(match []int) syntax.Span {
	for at := 2; at < len(match); at += 2 {
		if match[at] >= 0 {
			return syntax.Span{Start: match[at], End: match[at+1]}
		}
	}
	return syntax.Span{}
}

// readMarkup adds the template and the styles as blocks, and the components and functions that the markup uses.
func readMarkup(b *syntax.Builder) {
	dropImportNames(b)
	markup := []byte(b.Text)
	for _, match := range scriptElement().FindAllIndex(markup, -1) {
		blank(markup[match[0]:match[1]])
	}
	for _, match := range outerElement().FindAllSubmatchIndex(markup, -1) {
		name, whole := firstGroup(match), syntax.Span{Start: match[0], End: match[1]}
		b.Define(syntax.Found{Span: whole, Name: b.Source(name), NameAt: name.Start, Role: syntax.Scope})
		if b.Source(name) == "style" {
			blank(markup[whole.Start:whole.End])
		}
	}
	for _, match := range componentTag().FindAllSubmatchIndex(markup, -1) {
		tag := firstGroup(match)
		b.UseUnqualified(pascalCase(b.Source(tag)), tag.Start)
	}
	for _, match := range markupUse().FindAllSubmatchIndex(markup, -1) {
		name := firstGroup(match)
		b.Use(b.Source(name), name.Start)
	}
}

// pascalCase turns user-card, or user/card, into UserCard.
func pascalCase(name string) string {
	var joined strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune("-_/.", r) }) {
		joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return joined.String()
}

// In a Nuxt project, a tag needs no import. The folder above "components" serves as the package.
var componentImports = &imports.Rules{Resolve: resolveScript, Declare: declareNuxtComponent, Sees: nuxtFolders}

// declareNuxtComponent names components/user/Card.vue UserCard, and components/user/UserCard.vue too.
func declareNuxtComponent(from imports.Importer) {
	above, below, isComponent := strings.Cut("/"+from.Path, "/components/")
	from.Exports = nil
	if !isComponent {
		return
	}
	stem, _, _ := strings.Cut(strings.TrimSuffix(below, "/index.vue"), ".")
	name := ""
	for _, part := range slices.Backward(strings.Split(stem, "/")) {
		if !strings.HasPrefix(name, pascalCase(part)) {
			name = pascalCase(part) + name
		}
	}
	from.Packages, from.Exports = []string{path.Clean("." + above)}, []string{name, "Lazy" + name}
}

func nuxtFolders(from imports.Importer) []string {
	var folders []string
	for dir := range imports.Folders(from.Dir()) {
		folders = append(folders, dir)
		if from.First(path.Join(dir, "nuxt.config.ts"), path.Join(dir, "nuxt.config.js")) != nil {
			return folders
		}
	}
	return nil
}
