package browse

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/retrieve"
	"ctxpan/engine/selection"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

const (
	maxSentences = 4
	maxOfOneKind = 2
	// References are looked for to and from this many of the best files, in this many regions of each.
	maxTopFiles, maxRegions = 3, 3
)

// Evidence says what ties a file of a result to the task, as a person would: "calls saveEvent at line 225".
func Evidence(snapshot *index.Snapshot, result *retrieve.Result, file retrieve.File) []string {
	id, found := snapshot.Find(file.Path)
	if !found {
		return nil
	}
	cycle := result.Cycles[len(result.Cycles)-1]
	e := evidence{resolver: xref.New(snapshot), id: id, file: file, doc: snapshot.Document(id), hasSentence: map[string]bool{}, taskTerms: map[string]string{}}
	for _, word := range cycle.Keywords {
		parts, _ := terms.Split(word)
		for _, part := range parts {
			if e.taskTerms[part] == "" || len(parts) == 1 {
				e.taskTerms[part] = word
			}
		}
	}
	for _, top := range result.Files[:min(len(result.Files), maxTopFiles)] {
		if top.Path != file.Path {
			e.topFiles = append(e.topFiles, top)
		}
	}
	names := slices.DeleteFunc(slices.Clone(cycle.Keywords), func(word string) bool { return !terms.IsCompound(word) && word != result.Task })
	if file.Origin == retrieve.Changed && file.Sites != nil {
		return []string{e.changes()}
	}
	sentences := slices.Concat(e.defines(names), e.uses(names), e.spellings(names))
	if file.Sites != nil && sentences != nil { // the job follows a name, so what else the file calls is beside the point
		return sentences[:min(len(sentences), maxSentences)]
	}
	ties := slices.Concat(e.usedByTopFiles(), e.usesTopFiles())
	if line, words := e.bestLine(); words > 1 || words == 1 && ties == nil {
		sentences = append(sentences, line)
	}
	sentences = append(sentences, ties...)
	return sentences[:min(len(sentences), maxSentences)]
}

type evidence struct {
	resolver    *xref.Resolver
	id          index.ID
	file        retrieve.File
	doc         *index.Document
	topFiles    []retrieve.File
	taskTerms   map[string]string // the word of the task that each term comes from
	hasSentence map[string]bool   // the names that have a sentence
}

// add adds a sentence about a name, unless the name has one or there are enough of its kind.
func (e *evidence) add(sentences []string, name, sentence string) []string {
	if e.hasSentence[name] || len(sentences) == maxOfOneKind {
		return sentences
	}
	e.hasSentence[name] = true
	return append(sentences, sentence)
}

// defines finds the definitions that the task names, and then those whose names are made of its words.
func (e *evidence) defines(names []string) (sentences []string) {
	isSpelledOut := func(name string) bool {
		parts, _ := terms.Split(name)
		return len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return e.taskTerms[part] == "" })
	}
	for _, isWanted := range []func(string) bool{func(name string) bool { return slices.Contains(names, name) }, isSpelledOut} {
		for _, def := range e.doc.Definitions {
			if def.IsSymbol() && isWanted(def.Name) {
				sentences = e.add(sentences, def.Name, fmt.Sprintf("defines %s at line %d", selection.FullName(def), def.Signature.Start))
			}
		}
	}
	return sentences
}

func (e *evidence) uses(names []string) (sentences []string) {
	for _, use := range e.doc.Uses {
		if !slices.Contains(names, use.Name) || len(use.Lines) == 0 {
			continue
		}
		line, more := int(use.Lines[0]), ""
		for _, other := range use.Lines { // a call says more than an import
			if verb(e.doc, use.Name, int(other)) == "calls" {
				line = int(other)
				break
			}
		}
		if len(use.Lines) > 1 {
			more = " and " + text.Plural(len(use.Lines)-1, "other")
		}
		sentences = e.add(sentences, use.Name, fmt.Sprintf("%s %s at line %d%s", verb(e.doc, use.Name, line), use.Name, line, more))
	}
	return sentences
}

func (e *evidence) usesTopFiles() (sentences []string) {
	for _, region := range bestRegions(e.file) {
		for _, use := range e.closestFirst(e.doc.UsesIn(region)) {
			for _, top := range e.topFiles {
				id, found := e.resolver.Find(top.Path)
				if !found || !e.resolver.DefinesIn(id, use.Name) {
					continue
				}
				if site, found := e.resolver.Resolve(use, e.id); found && site.File == id && !isField(site.Definition) {
					sentences = e.add(sentences, use.Name, fmt.Sprintf("%s %s of %s at line %d", verb(e.doc, use.Name, use.Line), use.Name, path.Base(top.Path), use.Line))
				}
			}
		}
	}
	return sentences
}

func (e *evidence) usedByTopFiles() (sentences []string) {
	for _, top := range e.topFiles {
		id, found := e.resolver.Find(top.Path)
		if !found {
			continue
		}
		doc := e.resolver.Document(id)
		for _, region := range bestRegions(top) {
			for _, use := range e.closestFirst(doc.UsesIn(region)) {
				if !e.resolver.DefinesIn(e.id, use.Name) {
					continue
				}
				if site, found := e.resolver.Resolve(use, id); found && site.File == e.id && !isField(site.Definition) {
					sentences = e.add(sentences, use.Name, fmt.Sprintf("defines %s, which %s %s at line %d", use.Name, path.Base(top.Path), verb(doc, use.Name, use.Line), use.Line))
				}
			}
		}
	}
	return sentences
}

// bestLine finds the line of the best regions that has the most words of the task.
func (e *evidence) bestLine() (sentence string, wordCount int) {
	var best []string
	bestNumber := 0
	for _, region := range bestRegions(e.file) {
		for number := region.Start; number <= min(region.End, e.doc.Count()); number++ {
			var words []string
			for _, word := range terms.Words(e.doc.Line(number)) {
				parts, _ := terms.Split(word)
				for _, part := range parts {
					if taskWord := e.taskTerms[part]; taskWord != "" && !terms.IsCompound(taskWord) && !slices.Contains(words, taskWord) {
						words = append(words, taskWord)
					}
				}
			}
			if len(words) > len(best) {
				best, bestNumber = words, number
			}
		}
	}
	if best == nil {
		return "", 0
	}
	return fmt.Sprintf("has “%s” at line %d%s", strings.Join(best[:min(len(best), 4)], "”, “"), bestNumber, e.within(bestNumber)), len(best)
}

// within names the definition around a line, as in ", in Send".
func (e *evidence) within(line int) string {
	around := e.doc.Around(line)
	if len(around) == 0 {
		return ""
	}
	return ", in " + selection.FullName(around[len(around)-1])
}

// changes says where a file of a review has changed.
func (e *evidence) changes() string {
	first := e.file.Sites[0]
	sentence := fmt.Sprintf("changed at line %d%s", first.Start, e.within(first.Start))
	if others := len(e.file.Sites) - 1; others > 0 {
		sentence += ", and in " + text.Plural(others, "other place")
	}
	return sentence
}

// spellings finds the task's names as the file spells them, as in GiftWrap for gift_wrap.
func (e *evidence) spellings(names []string) (sentences []string) {
	for _, site := range e.file.Sites {
		for number := site.Start; number <= min(site.End, e.doc.Count()); number++ {
			for _, word := range terms.Words(e.doc.Line(number)) {
				if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(letters(word), letters(name)) }) {
					sentences = e.add(sentences, word, fmt.Sprintf("has %s at line %d%s", word, number, e.within(number)))
				}
			}
		}
	}
	return sentences
}

func letters(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// closestFirst orders uses by how many of the task's words their names have.
func (e *evidence) closestFirst(uses []syntax.Reference) []syntax.Reference {
	shared := func(use syntax.Reference) (count int) {
		parts, _ := terms.Split(use.Name)
		for _, part := range parts {
			if e.taskTerms[part] != "" {
				count++
			}
		}
		return count
	}
	return slices.SortedStableFunc(slices.Values(uses), func(a, b syntax.Reference) int { return shared(b) - shared(a) })
}

func isField(def syntax.Definition) bool { return def.Role == syntax.Value && def.Owner != "" }

func bestRegions(file retrieve.File) []text.Range { return file.Best[:min(len(file.Best), maxRegions)] }

func verb(doc *index.Document, name string, line int) string {
	if line <= doc.Count() && strings.Contains(doc.Line(line), name+"(") {
		return "calls"
	}
	return "uses"
}
