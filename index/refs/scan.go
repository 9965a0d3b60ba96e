package refs

import (
	"slices"
	"strings"
	"unicode"
)

// Token is a word or a sign of a file's code. Strings and comments are left out.
type Token struct {
	Text string
	Line int
}

// scanner reads a language that has no grammar. It knows only what most with braces share:
// "a.b", "f(…)", "name: Type", "Type name", "let name = value" and "-> Type".
type scanner struct {
	builder
	tokens  []Token
	inside  []SymbolID // the symbols around the token being read
	next    SymbolID   // the first symbol that has not yet begun
	locals  map[NameID]ExprID
	callees []ExprID // for each open bracket, what stood before it
	last    ExprID   // the expression that ends at the token before
	pending *assignment
}

// assignment waits for the end of its value.
type assignment struct {
	set   func(ExprID)
	depth int
}

// Scan reads a file from its tokens and its outline's definitions.
func Scan(tokens []Token, definitions []Definition) *File {
	s := scanner{builder: newBuilder(8 * len(tokens)), tokens: tokens, next: 1, locals: map[NameID]ExprID{}}
	s.adopt(definitions)
	for at, token := range tokens {
		s.finishAssignment(at)
		s.move(token.Line)
		switch {
		case isWord(token.Text):
			s.last = s.word(at)
		case isSign(token.Text, "([{"):
			s.callees, s.last = append(s.callees, s.last), Nothing
		case isSign(token.Text, ")]}") && len(s.callees) > 0:
			callee := s.callees[len(s.callees)-1]
			s.callees, s.last = s.callees[:len(s.callees)-1], Nothing
			if token.Text == ")" {
				s.last = s.derive(Call, callee, 0)
			}
		case !isSign(token.Text, ".?!"):
			s.last = Nothing
		}
	}
	return &s.File
}

func isSign(text, signs string) bool { return len(text) == 1 && strings.Contains(signs, text) }

func isWord(text string) bool {
	return text != "" && (text[0] == '_' || text[0] == '$' || unicode.IsLetter(rune(text[0])) || text[0] > unicode.MaxASCII)
}

func isTypeName(text string) bool {
	text = strings.TrimPrefix(text, "_")
	return text != "" && 'A' <= text[0] && text[0] <= 'Z'
}

func (s *scanner) text(at int) string {
	if at < 0 || at >= len(s.tokens) {
		return ""
	}
	return s.tokens[at].Text
}

func (s *scanner) in() SymbolID {
	if len(s.inside) == 0 {
		return 0
	}
	return s.inside[len(s.inside)-1]
}

// move leaves the symbols that end before a line, and enters those that have begun.
func (s *scanner) move(line int) {
	for len(s.inside) > 0 && int(s.Symbols[s.in()].End) < line {
		s.inside = s.inside[:len(s.inside)-1]
		if s.Symbols[s.in()].Kind != Function {
			clear(s.locals)
		}
	}
	for ; int(s.next) < len(s.Symbols) && int(s.Symbols[s.next].Line) <= line; s.next++ {
		if int(s.Symbols[s.next].End) >= line {
			s.inside = append(s.inside, s.next)
		}
	}
}

func (s *scanner) word(at int) ExprID {
	token, in := s.tokens[at], s.in()
	e := Expr{Op: Name, Name: s.intern(token.Text), Line: int32(token.Line), With: int32(in)}
	if s.text(at+1) == "(" {
		e.Arity = 1
	}
	value, isLocal := s.locals[e.Name]
	declared := slices.IndexFunc(s.inside, func(id SymbolID) bool {
		return s.Symbols[id].Name == e.Name && s.Symbols[id].Line == e.Line && s.Symbols[id].Kind != Extension
	})
	switch {
	case s.text(at-1) == "." && s.text(at-2) == ".": // a cascade, a spread or a range
		e.Op, e.With = Label, 0
	case s.text(at-1) == ".":
		e.Op, e.Of, e.With = Member, s.last, 0
	case declared >= 0 && s.Symbols[s.inside[declared]].Value == Nothing:
		s.describe(s.inside[declared], at)
		return Nothing
	case token.Text == "self" || token.Text == "this" || token.Text == "Self":
		return s.add(Expr{Op: Self, With: int32(in)})
	case token.Text == "super":
		return s.add(Expr{Op: Super, With: int32(in)})
	case s.Symbols[in].Kind == Function && s.declaresVariable(at):
		s.locals[e.Name] = Nothing
		s.readVariable(at, func(value ExprID) { s.locals[e.Name] = value })
		e.Op, e.With = Local, 0
	case s.text(at+1) == ":" && (s.text(at-1) == "(" || s.text(at-1) == ","):
		e.Op, e.With = Label, 0
		if len(s.callees) > 0 {
			e.Of = s.callees[len(s.callees)-1]
		}
	case isLocal:
		e.Op, e.Of, e.With = Local, value, 0
	case isTypeName(token.Text) && s.Symbols[in].Kind == Type && s.Symbols[in].Line == e.Line:
		e.Op = BaseName
	}
	return s.add(e)
}

func (s *scanner) declaresVariable(at int) bool {
	before, after := s.text(at-1), s.text(at+1)
	if before == "?" {
		before = s.text(at - 2)
	}
	isParameter := after == ":" && int32(s.tokens[at].Line) == s.Symbols[s.in()].Line && isTypeName(s.text(at+2))
	isTyped := isTypeName(before) && s.tokens[at-1].Line == s.tokens[at].Line && isSign(after, "=,;)}")
	return !isTypeName(s.text(at)) && (isParameter || isTyped || slices.Contains([]string{"let", "var", "val", "final"}, before))
}

// describe reads what follows the name of a symbol: its bases, its result or its type.
func (s *scanner) describe(id SymbolID, at int) {
	symbol := &s.Symbols[id]
	if symbol.Kind == Variable {
		s.readVariable(at, func(value ExprID) { symbol.Value = value })
		return
	}
	symbol.Value = s.typeBefore(at)
	var bases []ExprID
	for at, depth := at+1, 0; at < len(s.tokens) && s.tokens[at].Line <= int(symbol.End) && (depth > 0 || s.text(at) != "{"); at++ {
		switch text := s.text(at); {
		case text == "(" || text == "<":
			depth++
		case text == ")" || text == ">":
			depth--
		case depth == 0 && text == "->":
			symbol.Value = s.instanceOf(at + 1)
		case depth == 0 && symbol.Kind == Type && isTypeName(text):
			bases = append(bases, s.add(Expr{Op: BaseName, Name: s.intern(text), With: int32(id)}))
		}
	}
	symbol.Bases = s.tuple(bases...)
}

// readVariable finds the type of the variable whose name is at a position, or else waits for its value.
func (s *scanner) readVariable(at int, set func(ExprID)) {
	switch typ := s.typeBefore(at); {
	case typ != Nothing:
		set(typ)
	case s.text(at+1) == ":":
		set(s.instanceOf(at + 2))
	case s.text(at+1) == "=":
		s.pending = &assignment{set, len(s.callees)}
	}
}

func (s *scanner) finishAssignment(at int) {
	p := s.pending
	if p == nil || len(s.callees) > p.depth {
		return
	}
	if text := s.text(at); text == ";" || text == "," || text == "else" || text != "." && s.tokens[at].Line > s.tokens[at-1].Line {
		p.set(s.last)
		s.pending = nil
	}
}

func (s *scanner) typeBefore(at int) ExprID {
	before := at - 1
	if s.text(before) == "?" {
		before--
	}
	if before < 0 || s.tokens[before].Line != s.tokens[at].Line || s.text(before-1) == "@" {
		return Nothing
	}
	return s.instanceOf(before)
}

func (s *scanner) instanceOf(at int) ExprID {
	if !isTypeName(s.text(at)) || s.text(at+1) == "." {
		return Nothing
	}
	return s.derive(Instance, s.add(Expr{Op: TypeName, Name: s.intern(s.text(at)), With: int32(s.in())}), 0)
}
