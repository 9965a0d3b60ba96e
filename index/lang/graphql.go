package lang

import (
	"github.com/alecthomas/chroma/v2"

	"ctxpan/index/syntax"
)

var graphql = &Language{
	Name:       "graphql",
	Aliases:    []string{"gql"},
	Category:   Data,
	Extensions: []string{".graphql", ".graphqls", ".gql"},
	Tokens:     &TokenOutliner{Lexer: syntax.Lexer{Rules: graphqlRules}, Read: readGraphQL},
}

// A description is a string on lines of its own, and serves as a comment.
func graphqlRules() chroma.Rules {
	return chroma.Rules{"root": {
		commentRule(`#.*|"""[\s\S]*?(?:"""|\z)|(?<=^[ \t]*)` + doubleQuoted), stringRule(doubleQuoted), codeRule(`#"`),
	}}
}

var graphqlRoles = map[string]syntax.Role{
	"type": syntax.Type, "input": syntax.Type, "interface": syntax.Type, "enum": syntax.Type, "union": syntax.Type, "scalar": syntax.Type,
	"query": syntax.Function, "mutation": syntax.Function, "subscription": syntax.Function, "fragment": syntax.Function, "directive": syntax.Function,
	"extend": syntax.Scope, "schema": syntax.Scope,
}

func readGraphQL(b *syntax.Builder, file syntax.Tokens) {
	definitions := file.Split(func(statement, rest syntax.Tokens) bool {
		_, isKeyword := graphqlRoles[rest[0].Text]
		return isKeyword && len(statement) > 1 && !statement[len(statement)-1].Is("@")
	})
	for _, definition := range definitions {
		role, isKeyword := graphqlRoles[definition[0].Text]
		name, body := definition.At(1), definition.At(definition.Index("{")).Inside
		switch {
		case definition[0].Is("extend", "directive"):
			name = definition.At(2)
		case !isKeyword || name.Kind != syntax.Word:
			name, role = definition[0], syntax.Scope
		}
		if name.Kind == syntax.Word {
			b.DefineTokens(definition, name, role)
		}
		if definition[0].Is("type", "input", "interface", "enum", "extend") {
			readGraphQLFields(b, body)
		} else {
			useWords(b, body) // an operation selects fields
		}
	}
	b.UseTokens(file, nil)
}

// readGraphQLFields reads a type's fields or an enum's members. A field that takes arguments is a function's declaration.
func readGraphQLFields(b *syntax.Builder, body syntax.Tokens) {
	fields := body.Split(func(field, rest syntax.Tokens) bool {
		return rest[0].Kind == syntax.Word && !field[len(field)-1].Is(":", "@", "=", "-", ".")
	})
	for _, field := range fields {
		role := syntax.Value
		if field.At(1).Is("(") {
			role = syntax.Declaration
		}
		b.DefineTokens(field, field[0], role)
	}
}

func useWords(b *syntax.Builder, tokens syntax.Tokens) {
	tokens.Walk(func(run syntax.Tokens, at int) {
		if word := run[at]; word.Kind == syntax.Word && word.Text[0] > '9' {
			b.Use(word.Text, word.Start)
		}
	})
}
