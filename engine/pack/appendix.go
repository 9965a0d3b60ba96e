package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ctxpan/engine/guard"
	"ctxpan/index/text"
)

const (
	// The signatures and the map together take at most this share of the budget.
	appendixShare = 0.05
	// The map takes at most this share of that, and names this many definitions of each file.
	mapShare     = 0.4
	mappedNames  = 3
	maxLineBytes = 200
)

// Signature is a definition that packed code refers to.
type Signature struct {
	Path  string
	Lines text.Range
	User  Place // where it is referred to
}

// appendix is the lists that follow a pack's files.
type appendix struct {
	signatures     []Signature
	signatureLines []string
	mapLines       []string
}

func (a *appendix) dropLast() (dropped bool) {
	switch {
	case len(a.mapLines) > 0:
		a.mapLines = a.mapLines[:len(a.mapLines)-1]
	case len(a.signatures) > 0:
		last := len(a.signatures) - 1
		a.signatures, a.signatureLines = a.signatures[:last], a.signatureLines[:last]
	default:
		return false
	}
	return true
}

// closingLists returns what follows the files: the signatures, the map, and how far each need is met.
func (b *builder) closingLists() string {
	var needs []string
	for _, tally := range b.tallies() {
		needs = append(needs, text.VisibleLine(tally.String()))
	}
	if b.limit < minBudgetForLists {
		needs = nil
	}
	return list(b.style, "signatures", b.appendix.signatureLines) + list(b.style, "not-shown", b.appendix.mapLines) + list(b.style, "needs", needs)
}

// In a smaller pack, the list of needs would crowd out the code.
const minBudgetForLists = 400

// appendixRoom is how many tokens the code should leave for the signatures and the map, of the room that the user's requests left.
func (b *builder) appendixRoom(room int) int {
	const usualLineTokens = 25
	return min(int(appendixShare*float64(room)), usualLineTokens*(len(b.input.Signatures)+len(b.files)-1))
}

// takeAppendix lists the definitions that the packed code refers to, and the relevant files that were left out.
func (b *builder) takeAppendix() {
	const headingTokens = 20
	room := min(int(appendixShare*float64(b.limit)), b.limit-b.used) - headingTokens
	if room < minRoom || b.input.Sources == nil {
		return
	}
	forMap := int(mapShare * float64(room))
	for _, file := range b.files {
		if file.chosen > 0 || file.Origin != "" || !file.isWorthMapping() || b.inDiffs[file.Path] != nil {
			continue
		}
		line := file.mapLine()
		cost := b.counter.Count(line + "\n")
		if cost > forMap {
			break
		}
		b.appendix.mapLines = append(b.appendix.mapLines, line)
		forMap -= cost
		room -= cost
	}
	redactor := redactorOf(b.rendered)
	for _, signature := range b.input.Signatures {
		file := b.byPath[signature.Path]
		isShown := b.holds(Place{Path: signature.Path, Lines: signature.Lines})
		if file == nil || room < minRoom || isShown || !b.holds(signature.User) || slices.ContainsFunc(file.Omitted, signature.Lines.Overlaps) {
			continue
		}
		line, isSafe := b.signatureLine(file, signature.Lines, redactor)
		if cost := b.counter.Count(line + "\n"); isSafe && cost <= room {
			b.appendix.signatures = append(b.appendix.signatures, signature)
			b.appendix.signatureLines = append(b.appendix.signatureLines, line)
			room -= cost
		}
	}
	b.measure()
}

// signatureLine writes a signature on one line, after its place. One that the guard would act on is not safe to list.
func (b *builder) signatureLine(file *excerpt, lines text.Range, redactor *guard.Redactor) (line string, isSafe bool) {
	doc := file.Document()
	if !doc.All().Contains(lines) {
		return "", false
	}
	code, findings := guard.RedactLines(file.Path, doc.Lines, lines, b.input.Allowed...)
	isSafe = findings == nil && redactor.Replace(code) == code && !guard.IsInstruction(code)
	code = strings.TrimSuffix(strings.Join(strings.Fields(code), " "), " {")
	return text.VisibleLine(fmt.Sprintf("%s:%d: %s", file.Path, lines.Start, text.Clip(code, maxLineBytes))), isSafe
}

// mapLine names a file, and its likeliest definitions with their lines.
func (f *excerpt) mapLine() string {
	best := slices.SortedStableFunc(slices.Values(f.Snippets), func(a, b Snippet) int { return cmp.Compare(b.Value, a.Value) })
	var names []string
	for _, snippet := range best[:min(len(best), mappedNames)] {
		if snippet.Name != "" && !slices.Contains(names, snippet.Name) {
			names = append(names, snippet.Name)
		}
	}
	return text.VisibleLine(strings.TrimSuffix(f.Path+": "+strings.Join(names, ", "), ": "))
}

// isWorthMapping reports whether the search gave the file itself some chance, and not only a definition that others use.
func (f *excerpt) isWorthMapping() bool {
	const minChance = 0.0003
	total := 0.0
	for _, snippet := range f.Snippets {
		if !snippet.IsExact {
			total += snippet.Value
		}
	}
	return total >= minChance
}
