package syntax

import (
	"slices"
	"strings"
)

// Tokens is a run of tokens at one depth of brackets.
type Tokens []Token

// At returns a token, or the zero one if there is none at i.
func (t Tokens) At(i int) Token {
	if i < 0 || i >= len(t) {
		return Token{}
	}
	return t[i]
}

// Is reports whether the token is code, and one of texts.
func (t Token) Is(texts ...string) bool {
	return t.Kind != String && t.Kind != 0 && slices.Contains(texts, t.Text)
}

// Index returns the position of the first token that is one of texts, or len(t).
func (t Tokens) Index(texts ...string) int {
	if at := slices.IndexFunc(t, func(token Token) bool { return token.Is(texts...) }); at >= 0 {
		return at
	}
	return len(t)
}

// Span returns the bytes from the first token to the last.
func (t Tokens) Span() Span { return Span{t.At(0).Start, t.At(len(t) - 1).End} }

// Split cuts t into statements. starts is given the statement so far, which is never empty, and the tokens after it.
func (t Tokens) Split(starts func(statement, rest Tokens) bool) []Tokens {
	var statements []Tokens
	first := 0
	for at := 1; at <= len(t); at++ {
		if at == len(t) || starts(t[first:at], t[at:]) {
			statements = append(statements, t[first:at])
			first = at
		}
	}
	return statements
}

// SplitAfter cuts t after each of separators.
func (t Tokens) SplitAfter(separators ...string) []Tokens {
	return t.Split(func(statement, _ Tokens) bool { return statement[len(statement)-1].Is(separators...) })
}

// Walk calls visit for every token at every depth, with the run that it is in.
func (t Tokens) Walk(visit func(run Tokens, at int)) {
	for at := range t {
		visit(t, at)
		t[at].Inside.Walk(visit)
	}
}

// Nest gathers what is between brackets into groups, and takes the comments as preambles.
// A bracket that is never closed ends with the group around it, and one that was never opened is passed over.
func (b *Builder) Nest(flat Tokens) Tokens {
	const openers, closers, maxDepth = "([{", ")]}", 200
	open := Tokens{{}} // the file itself, then the groups that are not yet closed
	add := func(token Token) { open[len(open)-1].Inside = append(open[len(open)-1].Inside, token) }
	closeDownTo := func(depth, end int) {
		for len(open) > depth {
			group := open[len(open)-1]
			open, group.End = open[:len(open)-1], end
			add(group)
		}
	}
	for _, token := range flat {
		switch closer := strings.Index(closers, token.Text); {
		case token.Kind == Comment:
			b.Preambles = append(b.Preambles, token.Span)
		case token.Is("(", "[", "{") && len(open) < maxDepth:
			token.Kind = Group
			open = append(open, token)
		case token.Kind == Punctuation && closer >= 0:
			depth := len(open) - 1
			for depth > 0 && open[depth].Text[0] != openers[closer] {
				depth--
			}
			if depth > 0 {
				closeDownTo(depth, token.End)
			}
		default:
			add(token)
		}
	}
	closeDownTo(1, len(b.Text))
	return open[0].Inside
}

// StartsLine reports whether there is a line break between a token and the one before it.
func (b *Builder) StartsLine(previous, token Token) bool {
	return strings.Contains(b.Text[previous.End:token.Start], "\n")
}

// DefineTokens adds a statement as a definition. Its body is its first group in braces.
func (b *Builder) DefineTokens(statement Tokens, name Token, role Role) {
	def := Found{Span: statement.Span(), Name: Unquote(name.Text), NameAt: name.Start, Role: role}
	if role != Value {
		def.BodyAt = statement.At(statement.Index("{")).Start
	}
	b.Define(def)
}

// UseTokens records as uses the words that are called, follow a dot or have a capital, but for keywords.
// It is called once the definitions are known, whose own names are no uses.
func (b *Builder) UseTokens(tokens Tokens, keywords map[string]bool) {
	defined := make(map[int]bool, len(b.Found))
	for _, def := range b.Found {
		defined[def.NameAt] = def.Role != Scope
	}
	tokens.Walk(func(run Tokens, at int) {
		switch word := run[at]; {
		case word.Kind != Word || defined[word.Start] || keywords[word.Text] || word.Text[0] <= '9':
		case run.At(at - 1).Is("."):
			b.Use(word.Text, word.Start)
		case IsCapitalised(word.Text):
			b.UseUnqualified(word.Text, word.Start)
		case run.At(at + 1).Is("("):
			b.Use(word.Text, word.Start)
		}
	})
}
