package lang

import (
	"ctxpan/index/syntax"
)

var prisma = &Language{
	Name:       "prisma",
	Category:   Data,
	Extensions: []string{".prisma"},
	Tokens:     &TokenOutliner{Lexer: syntax.Lexer{Rules: cLikeRules}, Read: readPrisma},
}

func readPrisma(b *syntax.Builder, file syntax.Tokens) {
	startsLine := func(field, rest syntax.Tokens) bool { return b.StartsLine(field[len(field)-1], rest[0]) }
	for _, block := range file.SplitAfter("{") {
		if !block[0].Is("model", "enum", "type", "view") {
			b.DefineTokens(block, block.At(1), syntax.Scope)
			continue
		}
		b.DefineTokens(block, block.At(1), syntax.Type)
		for _, field := range block[len(block)-1].Inside.Split(startsLine) {
			if field[0].Kind == syntax.Word {
				b.DefineTokens(field, field[0], syntax.Value)
			}
		}
	}
	b.UseTokens(file, nil)
}
