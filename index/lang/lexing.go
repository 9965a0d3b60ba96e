package lang

import (
	"github.com/alecthomas/chroma/v2"
)

// These build the rules of a syntax.Lexer.
//
// A pattern must also match a string or comment that is never closed. One that fails after a long search
// is tried again at each later opener, which takes the square of the file's length.

func commentRule(pattern string) chroma.Rule {
	return chroma.Rule{Pattern: pattern, Type: chroma.Comment}
}

func stringRule(pattern string) chroma.Rule {
	return chroma.Rule{Pattern: pattern, Type: chroma.String}
}

// enter is rule, going on in another state.
func enter(state string, rule chroma.Rule) chroma.Rule {
	rule.Mutator = chroma.Push(state)
	return rule
}

// leave is rule, going back to the state before.
func leave(rule chroma.Rule) chroma.Rule {
	rule.Mutator = chroma.Pop(1)
	return rule
}

// codeRule takes a run of code up to any of the characters that may start something else, or else one character.
func codeRule(stops string) chroma.Rule {
	return chroma.Rule{Pattern: `[^` + stops + `]+|[\s\S]`, Type: chroma.Text}
}

const (
	lineComment  = `//.*`
	blockComment = `/\*[\s\S]*?(?:\*/|\z)`
	doubleQuoted = `"(?>[^"\\\n]+|\\.)*"?`
	singleQuoted = `'(?>[^'\\\n]+|\\.)*'?`
)

// nestedComment is the state "comment", inside a /* that may hold others.
func nestedComment() []chroma.Rule {
	return []chroma.Rule{leave(commentRule(`\*/`)), enter("comment", commentRule(`/\*`)), commentRule(`[^*/]+|[*/]`)}
}

// quoted is the state inside a string that ends at closer, and that goes to the state "interpolation" at opener.
func quoted(closer, opener string) []chroma.Rule {
	return []chroma.Rule{leave(stringRule(closer)), enter("interpolation", stringRule(opener)), stringRule(`\\[\s\S]|[^"'\\$\n]+|[\s\S]`)}
}

// interpolating adds the states for code inside a string, which ends at the closer that matches its opener.
// Both are single characters, at which the code rule of "root" must stop.
func interpolating(rules chroma.Rules, opener, closer string) chroma.Rules {
	deeper := enter("brackets", chroma.Rule{Pattern: opener, Type: chroma.Text})
	rules["interpolation"] = []chroma.Rule{leave(stringRule(closer)), deeper, chroma.Include("root")}
	rules["brackets"] = []chroma.Rule{leave(chroma.Rule{Pattern: closer, Type: chroma.Text}), deeper, chroma.Include("root")}
	return rules
}

// cLikeRules know the comments and strings of C.
func cLikeRules() chroma.Rules {
	return chroma.Rules{"root": {commentRule(lineComment), commentRule(blockComment), stringRule(doubleQuoted), stringRule(singleQuoted), codeRule(`/"'`)}}
}
