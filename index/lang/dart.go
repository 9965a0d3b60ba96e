package lang

import (
	"path"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

var dart = &Language{
	Name:       "dart",
	Extensions: []string{".dart"},
	Markers:    []string{"pubspec.yaml"},
	Generated:  []string{".g.dart", ".freezed.dart", ".gr.dart", ".mocks.dart", ".mapper.dart", ".gen.dart"},
	Tokens:     &TokenOutliner{Lexer: syntax.Lexer{Rules: dartRules}, Read: readDart},
	Imports:    &imports.Rules{Resolve: resolveDart},
	Manifests:  []ManifestReader{{"pubspec.yaml", readPubspec}},
}

func resolveDart(from imports.Importer, written string) []int32 {
	uri, isPackage := strings.CutPrefix(written, "package:")
	if !isPackage {
		return from.First(path.Join(from.Dir(), written))
	}
	name, file, _ := strings.Cut(uri, "/")
	if pubspec := from.Module("pubspec.yaml", name); pubspec.Exists() {
		return from.First(path.Join(pubspec.Dir, "lib", file))
	}
	return nil
}

var pubspecName = text.Pattern(`(?m)^name:\s*["']?(\w+)`)

func readPubspec(content string) *imports.Manifest {
	if match := pubspecName().FindStringSubmatch(content); match != nil {
		return &imports.Manifest{Name: match[1]}
	}
	return nil
}

func dartRules() chroma.Rules {
	const interpolation = `\$\{`
	return interpolating(chroma.Rules{
		"root": {
			commentRule(lineComment), enter("comment", commentRule(`/\*`)),
			stringRule(`(?<=\br)(?:("""|'{3})[\s\S]*?(?:\1|\z)|(["']).*?(?:\2|$))`),
			enter("double lines", stringRule(`"""`)), enter("single lines", stringRule(`'{3}`)),
			enter("double", stringRule(`"`)), enter("single", stringRule(`'`)),
			codeRule(`/"'{}`),
		},
		"comment":      nestedComment(),
		"double lines": quoted(`"""`, interpolation),
		"single lines": quoted(`'{3}`, interpolation),
		"double":       quoted(`["\n]`, interpolation),
		"single":       quoted(`['\n]`, interpolation),
	}, `\{`, `\}`)
}

// These may stand before a parenthesis without being called or declared.
var dartKeywords = text.Set(`if for while switch catch return assert await yield throw else in case is as new super this
Function static final const late var external abstract covariant required typedef async`)

func readDart(b *syntax.Builder, file syntax.Tokens) {
	readDartMembers(b, file)
	file.Walk(func(run syntax.Tokens, at int) { readDartTest(b, run, at) })
	b.UseTokens(file, dartKeywords)
}

// startsDartStatement knows that braces end a statement, unless they are a part of an expression.
func startsDartStatement(statement, rest syntax.Tokens) bool {
	last, next := statement[len(statement)-1], rest[0]
	return last.Is(";") || last.Is("{") && (next.Is("@", "(") || next.Kind == syntax.Word && !next.Is("as", "is"))
}

// readDartMembers reads the declarations of a file or of a type's body.
func readDartMembers(b *syntax.Builder, block syntax.Tokens) {
	for _, statement := range block.Split(startsDartStatement) {
		code := withoutDartAnnotations(statement)
		keyword := code.Index("class", "mixin", "enum", "extension", "typedef")
		switch {
		case code.At(0).Is("import", "export", "part") && (code.At(1).Kind == syntax.String || code.At(1).Is("of")):
			for _, token := range code {
				if token.Kind == syntax.String {
					b.Imports = append(b.Imports, syntax.Unquote(token.Text))
				}
			}
		case keyword < code.Index("(", "=", "=>", "get") && code.At(keyword+1).Kind == syntax.Word:
			readDartType(b, statement, code[keyword:])
		case !code.At(0).Is("library"):
			name, role := dartMember(code)
			b.DefineTokens(statement, name, role)
			readDartLocals(b, code.At(code.Index("{")).Inside)
		}
	}
}

// readDartLocals adds the functions that are declared directly in a function's body.
func readDartLocals(b *syntax.Builder, body syntax.Tokens) {
	for _, statement := range body.Split(startsDartStatement) {
		name, role := dartMember(statement)
		at := slices.IndexFunc(statement, func(token syntax.Token) bool { return token.Span == name.Span })
		if role == syntax.Function && at > 0 && statement.At(at+2).Is("{", "=>", "async", "sync") {
			b.DefineTokens(statement, name, role)
		}
	}
}

func withoutDartAnnotations(statement syntax.Tokens) syntax.Tokens {
	for statement.At(0).Is("@") {
		end := 2
		for statement.At(end).Is(".") {
			end += 2
		}
		if next := statement.At(end); next.Is("(") && next.Start == statement.At(end-1).End {
			end++
		}
		statement = statement[min(end, len(statement)):]
	}
	return statement
}

// readDartType reads a declaration whose code starts at its keyword.
func readDartType(b *syntax.Builder, statement, code syntax.Tokens) {
	name, role, body := code[1], syntax.Type, code.At(code.Index("{")).Inside
	switch {
	case code[0].Is("typedef") && code.Index("=") == len(code): // the old form, which reads as a function's signature
		name, _ = dartMember(code)
	case name.Is("class", "type", "on"): // mixin class A, extension type A, or an extension that has no name
		name = code.At(2)
		if name.Is("const") {
			name = code.At(3)
		}
	}
	if code[0].Is("extension") && code[1].Is("on") {
		role = syntax.Scope
	}
	b.DefineTokens(statement, name, role)
	if code[0].Is("enum") {
		end := body.Index(";")
		for _, item := range body[:end].SplitAfter(",") {
			b.DefineTokens(item, withoutDartAnnotations(item).At(0), syntax.Value)
		}
		body = body[min(end+1, len(body)):]
	}
	readDartMembers(b, body)
}

// dartMember returns the name and role of a function, constructor, getter, operator or variable.
func dartMember(code syntax.Tokens) (syntax.Token, syntax.Role) {
	role := syntax.Function
	if code.Index("{", "=>") == len(code) && !isDartConstructor(code) {
		role = syntax.Declaration
	}
	head := code[:code.Index("=", "=>", "{", ";", ":")]
	if at := head.Index("operator"); at < len(head) && !code.At(at+1).Is("(", ";") {
		name := code[at]
		for _, sign := range code[at+1 : at+code[at:].Index("(")] {
			name.Text += strings.Replace(sign.Text, "[", "[]", 1)
		}
		return name, role
	}
	if name := head.At(head.Index("get") + 1); name.Kind == syntax.Word {
		return name, role
	}
	if name := nameBeforeParameters(head); name.Kind == syntax.Word {
		return name, role
	}
	if name := head.At(len(head) - 1); name.Kind == syntax.Word {
		return name, syntax.Value
	}
	return syntax.Token{}, syntax.Value
}

// isDartConstructor knows one by its having no return type.
func isDartConstructor(code syntax.Tokens) bool {
	if code.At(0).Is("const", "factory") {
		return true
	}
	return code.At(1).Is("(", ".") && syntax.IsCapitalised(strings.TrimLeft(code[0].Text, "_$"))
}

// nameBeforeParameters returns the f of f(…) or f<T>(…). It passes over the parentheses of record and function types.
func nameBeforeParameters(head syntax.Tokens) syntax.Token {
	var name syntax.Token
	depth := 0
	for _, token := range head {
		switch {
		case token.Is("<"):
			depth++
		case token.Is(">"):
			depth--
		case depth > 0:
		case token.Is("(") && name.Kind == syntax.Word && !dartKeywords[name.Text]:
			return name
		default:
			name = token
		}
	}
	return syntax.Token{}
}

// readDartTest adds a test or a group of tests, if one starts at run[at].
func readDartTest(b *syntax.Builder, run syntax.Tokens, at int) {
	name, arguments := run[at], run.At(at+1)
	title := arguments.Inside.At(0)
	if !arguments.Is("(") || title.Kind != syntax.String || !name.Is("test", "testWidgets", "group") || run.At(at-1).Is(".") {
		return
	}
	b.Define(syntax.Found{
		Span: run[at : at+2].Span(), Name: strings.Trim(title.Text, `"'${`), NameAt: title.Start,
		Role: syntax.Scope, IsTest: !name.Is("group"),
	})
}
