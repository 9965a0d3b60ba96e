package lang

import (
	"ctxpan/index/imports"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

var protobuf = &Language{
	Name:       "protobuf",
	Aliases:    []string{"proto"},
	Category:   Data,
	Extensions: []string{".proto"},
	Tokens:     &TokenOutliner{Lexer: syntax.Lexer{Rules: cLikeRules}, Read: readProtobuf},
	Imports:    &imports.Rules{Unit: imports.WholePath, Resolve: imports.Importer.Ending},
}

func readProtobuf(b *syntax.Builder, file syntax.Tokens) {
	readProtobufBlock(b, file)
	b.UseTokens(file, text.Set("returns option"))
}

func readProtobufBlock(b *syntax.Builder, block syntax.Tokens) {
	for _, statement := range block.SplitAfter(";", "{") {
		keyword, body := statement[0], statement.At(statement.Index("{"))
		switch {
		case keyword.Is("import"):
			b.Imports = append(b.Imports, syntax.Unquote(statement.At(len(statement)-2).Text))
		case keyword.Is("syntax", "edition", "package", "option", "reserved", "extensions"):
		case keyword.Is("rpc"):
			b.DefineTokens(statement, statement.At(1), syntax.Function)
		case body.Kind == 0: // a field, or a member of an enum
			if at := statement.Index("="); at < len(statement) {
				b.DefineTokens(statement, statement.At(at-1), syntax.Value)
			}
		case keyword.Is("oneof"): // its fields are the message's
			b.DefineTokens(statement[:len(statement)-1], statement.At(1), syntax.Value)
			readProtobufBlock(b, body.Inside)
		case keyword.Is("extend"):
			b.DefineTokens(statement, statement.At(len(statement)-2), syntax.Scope)
			readProtobufBlock(b, body.Inside)
		default:
			b.DefineTokens(statement, statement.At(len(statement)-2), syntax.Type)
			readProtobufBlock(b, body.Inside)
		}
	}
}
