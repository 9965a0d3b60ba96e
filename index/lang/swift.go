package lang

import (
	"path"

	"github.com/alecthomas/chroma/v2"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

var swift = &Language{
	Name:         "swift",
	Extensions:   []string{".swift"},
	Markers:      []string{"Package.swift"},
	BuildFiles:   []string{"package.swift", "podfile", ".podspec", ".pbxproj", ".xcconfig"},
	LockFiles:    []string{"package.resolved"},
	Tokens:       &TokenOutliner{Lexer: syntax.Lexer{Rules: swiftRules}, Read: readSwift},
	Tests:        TestMarks{Prefixes: []string{"test"}, Attributes: []string{"@Test"}},
	Imports:      &imports.Rules{Resolve: imports.Importer.UsedIn, Sees: ownPackages, Declare: declareSwiftModule},
	Constructors: []string{"init"},
}

// declareSwiftModule names a file's module after its folder in a package's Sources or Tests,
// or else after its top folder, as an Xcode target mostly is.
func declareSwiftModule(from imports.Importer) {
	for dir := range imports.Folders(from.Dir()) {
		parent := path.Dir(dir)
		isTargets := path.Base(parent) == "Sources" || path.Base(parent) == "Tests"
		if isTargets && from.Has(path.Join(path.Dir(parent), "Package.swift")) || parent == "." {
			from.Packages = []string{path.Base(dir)}
			return
		}
	}
}

func swiftRules() chroma.Rules {
	return interpolating(chroma.Rules{
		"root": {
			commentRule(lineComment), enter("comment", commentRule(`/\*`)),
			stringRule(`(?<!#)(#+)(["/])[\s\S]*?(?:\2\1|\z)`),
			enter("lines", stringRule(`"""`)), enter("string", stringRule(`"`)),
			codeRule(`/"#()`),
		},
		"comment": nestedComment(),
		"lines":   quoted(`"""`, `\\\(`),
		"string":  quoted(`["\n]`, `\\\(`),
	}, `\(`, `\)`)
}

var (
	swiftRoles = map[string]syntax.Role{
		"class": syntax.Type, "struct": syntax.Type, "enum": syntax.Type, "protocol": syntax.Type, "actor": syntax.Type,
		"typealias": syntax.Type, "associatedtype": syntax.Type, "extension": syntax.Scope,
		"func": syntax.Function, "init": syntax.Function, "deinit": syntax.Function, "subscript": syntax.Function, "macro": syntax.Function,
		"var": syntax.Value, "let": syntax.Value, "case": syntax.Value,
	}
	swiftModifiers = text.Set(`public private fileprivate internal open package static final override required convenience mutating nonmutating
lazy weak unowned dynamic indirect optional nonisolated isolated distributed prefix postfix infix consuming borrowing`)
	swiftKeywords = text.Set("if guard switch while for in return case let var try await throw throws catch where init Self set some any private fileprivate async")
)

func readSwift(b *syntax.Builder, file syntax.Tokens) {
	readSwiftBlock(b, file, false)
	b.UseTokens(file, swiftKeywords)
}

// readSwiftBlock reads the declarations of a file or a body. Of those inside a function, only functions and types count.
func readSwiftBlock(b *syntax.Builder, block syntax.Tokens, isLocal bool) {
	statements := block.Split(func(statement, rest syntax.Tokens) bool { return startsSwiftStatement(b, statement, rest) })
	for _, statement := range statements {
		code := withoutSwiftModifiers(statement)
		role, isDeclaration := swiftRoles[code.At(0).Text]
		body := code.At(code.Index("{"))
		switch {
		case code.At(0).Is("import"):
			b.Imports = append(b.Imports, code.At(code.Index(".")-1).Text)
		case !isDeclaration || role == syntax.Value && isLocal:
			for _, group := range code {
				readSwiftBlock(b, group.Inside, true)
			}
		case code[0].Is("case"):
			for _, item := range code[1:].SplitAfter(",") {
				b.DefineTokens(statement, swiftName(item), role)
			}
		default:
			role = swiftRole(code, role)
			b.DefineTokens(statement, swiftDeclaredName(code), role)
			readSwiftBlock(b, body.Inside, role != syntax.Type && role != syntax.Scope)
		}
	}
}

// startsSwiftStatement knows that a statement ends with its line, unless the line or the next shows that it goes on.
func startsSwiftStatement(b *syntax.Builder, statement, rest syntax.Tokens) bool {
	last, next := statement[len(statement)-1], rest[0]
	switch {
	case last.Is(";"):
		return true
	case !b.StartsLine(last, next) || last.Kind == syntax.Punctuation && !last.Is("?", "!", ">", "`") || last.Is("where"):
		return false
	}
	isStart := next.Is("@", "#") || next.Kind == syntax.Word && !next.Is("where", "async", "throws", "rethrows", "else")
	const maxModifiers = 100 // in tokens
	return isStart && (len(statement) > maxModifiers || len(withoutSwiftModifiers(statement)) > 0)
}

// withoutSwiftModifiers skips attributes and modifiers, with their arguments, as in @Query(sort: a) private(set).
func withoutSwiftModifiers(statement syntax.Tokens) syntax.Tokens {
	for {
		first, second := statement.At(0), statement.At(1)
		_, isMember := swiftRoles[second.Text]
		switch {
		case first.Is("@", ".") && second.Kind == syntax.Word:
			statement = statement[2:]
		case swiftModifiers[first.Text] || first.Is("(") || first.Is("class") && (isMember || swiftModifiers[second.Text]):
			statement = statement[1:]
		default:
			return statement
		}
	}
}

// swiftDeclaredName returns the name in a declaration that starts with its keyword.
func swiftDeclaredName(code syntax.Tokens) syntax.Token {
	switch rest := code[1:]; {
	case code[0].Is("init", "deinit", "subscript"):
		return code[0]
	case code[0].Is("extension") && rest.At(0).Is("["): // of an array, its element
		return rest[0].Inside.At(len(rest[0].Inside) - 1)
	case code[0].Is("extension"): // of Outer.Inner, the last
		return rest.At(rest.Index("{", ":", "<", "where") - 1)
	case code[0].Is("func") && rest.At(0).Kind == syntax.Punctuation && !rest[0].Is("`"): // an operator, whose signs come one by one
		operator := rest[0]
		for _, sign := range rest[1:] {
			if sign.Kind != syntax.Punctuation || sign.Start != operator.Start+len(operator.Text) {
				break
			}
			operator.Text += sign.Text
		}
		return operator
	default:
		return swiftName(rest)
	}
}

// swiftName returns the name that tokens start with, which may be in backticks.
func swiftName(tokens syntax.Tokens) syntax.Token {
	if tokens.At(0).Is("`") {
		words := tokens[1 : 1+tokens[1:].Index("`")]
		name := words.At(0)
		for i := 1; i < len(words); i++ {
			name.Text += " " + words[i].Text
		}
		return name
	}
	if name := tokens.At(0); name.Kind == syntax.Word && name.Text != "_" {
		return name
	}
	return syntax.Token{}
}

// swiftRole takes a computed property for a function, and a function without a body for a declaration.
func swiftRole(code syntax.Tokens, role syntax.Role) syntax.Role {
	at := code.Index("{")
	isRequirement := len(code.At(at).Inside) <= 3 && code.At(at).Inside.At(0).Is("get")
	switch {
	case role == syntax.Function && at == len(code):
		return syntax.Declaration
	case role == syntax.Value && at < code.Index("=") && !isRequirement:
		return syntax.Function
	}
	return role
}
