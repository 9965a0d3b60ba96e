package lang

import (
	"strings"

	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// testMacro matches how a macro opens a test: TEST_F(Suite, Name), or START_TEST(name).
var testMacro = text.Pattern(`^(?:[A-Z]+_)*TEST(?:_[A-Z]+)*\(\s*(?:(\w+)\s*,\s*)?(\w+)\s*\)`)

// readTestMacros makes test cases of what the grammar takes for functions and calls.
func readTestMacros(b *syntax.Builder) {
	for i := range b.Found {
		def := &b.Found[i]
		switch {
		case def.IsTest:
			def.BodyAt, def.End = blockAfter(b, def.End)
		case def.Role == syntax.Function && syntax.IsCapitalised(b.Source(def.Span)):
			if match := testMacro().FindStringSubmatch(b.Source(def.Span)); match != nil {
				def.Owner, def.Name, def.Role, def.IsTest = match[1], match[2], syntax.Scope, true
			}
		}
	}
}

// blockAfter returns the block in braces that follows an offset.
// It ends at the first brace that is indented no further than the offset's line.
func blockAfter(b *syntax.Builder, offset int) (start, end int) {
	rest := strings.TrimLeft(b.Text[offset:], " \t\n")
	if !strings.HasPrefix(rest, "{") {
		return 0, offset
	}
	start = len(b.Text) - len(rest)
	first, depth := b.LineOf(start), syntax.Indentation(b.Line(b.LineOf(offset)))
	for number := first; number <= b.Count(); number++ {
		line := b.Line(number)
		isOneLine := number == first && strings.HasSuffix(line, "}")
		if isOneLine || syntax.Indentation(line) <= depth && strings.HasPrefix(strings.TrimSpace(line), "}") {
			return start, b.Offset(number + 1)
		}
	}
	return start, offset
}
