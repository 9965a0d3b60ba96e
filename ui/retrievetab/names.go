package retrievetab

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"ctxpan/index/syntax"
	"ctxpan/index/terms"
	"ctxpan/views"
)

// This file is the preview's cursor within a line, which stands on a name.

const sidewaysStep = 12

// namePlace is the name that the user moved to, by its line and its position among the names there.
type namePlace struct{ line, index int }

// names returns those on the cursor's line, without keywords and the words of comments where the language is parsed.
func (p *preview) names() (names []views.Word) {
	if p.doc == nil || p.Code.Cursor >= len(p.Code.Text) {
		return nil
	}
	for start, word := range terms.Words(p.Code.Text[p.Code.Cursor].Text()) {
		if len(p.doc.Uses) == 0 || p.isDefinedHere(word) || p.isUsedHere(word) {
			names = append(names, views.Word{Start: start, Text: word})
		}
	}
	return names
}

func (p *preview) isDefinedHere(name string) bool {
	return slices.ContainsFunc(p.doc.Definitions, func(def syntax.Definition) bool { return def.Name == name && def.Signature.Start == p.line() })
}

func (p *preview) isUsedHere(name string) bool {
	return slices.Contains(p.doc.LinesUsing(name), int32(p.line()))
}

// nameIndex returns which of names the cursor is on. Until the user moves it, that is the likeliest:
// one that was searched for, else the one that the line defines, else the first that it calls.
func (p *preview) nameIndex(names []views.Word) int {
	if p.nameAt.line == p.line() {
		return min(p.nameAt.index, len(names)-1)
	}
	line := p.Code.Text[p.Code.Cursor].Text()
	for _, isLikely := range []func(views.Word) bool{
		func(name views.Word) bool { return p.Code.Search != nil && p.Code.Search.MatchString(name.Text) },
		func(name views.Word) bool { return p.isDefinedHere(name.Text) },
		func(name views.Word) bool { return strings.HasPrefix(line[name.End():], "(") },
	} {
		if at := slices.IndexFunc(names, isLikely); at >= 0 {
			return at
		}
	}
	return 0
}

// name returns the one under the cursor, or a zero one.
func (p *preview) name() views.Word {
	names := p.names()
	if len(names) == 0 {
		return views.Word{}
	}
	return names[p.nameIndex(names)]
}

// stepName moves to the next or previous name and keeps it in sight. Past the last, it scrolls.
// It reports false at the left edge, where there is nowhere to go.
func (p *preview) stepName(step int) (moved bool) {
	names, code := p.names(), &p.Code
	if len(names) > 0 {
		if next := p.nameIndex(names) + step; 0 <= next && next < len(names) {
			p.nameAt, p.WasMoved = namePlace{p.line(), next}, true
			line := code.Text[code.Cursor].Text()
			start, end := ansi.StringWidth(line[:names[next].Start]), ansi.StringWidth(line[:names[next].End()])
			code.Left = max(min(code.Left, start-sidewaysStep), end+sidewaysStep-p.Width, 0)
			return true
		}
	}
	moved = step > 0 || code.Left > 0
	code.Left = max(code.Left+step*sidewaysStep, 0)
	return moved
}
