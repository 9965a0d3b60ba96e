package syntax

import "ctxpan/index/refs"

// Declared returns the outline's definitions as package refs takes them.
func (o *Outline) Declared() []refs.Definition {
	declared := make([]refs.Definition, len(o.Definitions))
	for i, def := range o.Definitions {
		declared[i] = refs.Definition{Name: def.Name, Owner: def.Owner, Kind: refs.Namespace, Line: def.Signature.Start, End: def.Lines.End}
		switch def.Role {
		case Function, Declaration:
			declared[i].Kind = refs.Function
		case Type:
			declared[i].Kind = refs.Type
		case Value:
			declared[i].Kind = refs.Variable
		}
	}
	return declared
}

// Code returns those of some tokens, not yet nested, that are neither strings nor comments.
func (b *Builder) Code(tokens Tokens) []refs.Token {
	code, line := make([]refs.Token, 0, len(tokens)), 1
	for _, token := range tokens {
		for b.Offset(line+1) <= token.Start {
			line++
		}
		if token.Kind == Word || token.Kind == Punctuation {
			code = append(code, refs.Token{Text: token.Text, Line: line})
		}
	}
	return code
}
