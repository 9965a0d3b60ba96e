package syntax

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"ctxpan/index/text"
)

// A query file marks each definition with its role (@function, @type, @value, @declaration, @scope),
// its @name and perhaps its @owner; each reference with @use; and each import with @import, to which
// a @member is joined by a dot. Where patterns capture the same name, the earliest decides.
//
//go:embed queries/*.scm
var queryFiles embed.FS

const (
	maxParsedBytes    = 1 << 20
	maxSignatureLines = 8
	maxNameBytes      = 120
)

type language struct {
	grammar     func() unsafe.Pointer
	queries     string
	extensions  string
	interpreter string

	once   sync.Once
	syntax *sitter.Language
	query  *sitter.Query
}

// compile panics, since a broken query file is a fault of the build that every test shows.
func (l *language) compile() {
	var source strings.Builder
	for name := range strings.FieldsSeq(l.queries) {
		patterns, err := queryFiles.ReadFile("queries/" + name + ".scm")
		if err != nil {
			panic(err)
		}
		source.Write(patterns)
	}
	l.syntax = sitter.NewLanguage(l.grammar())
	query, err := sitter.NewQuery(l.syntax, source.String())
	if err != nil {
		panic(fmt.Sprintf("queries %s: %v", l.queries, err))
	}
	l.query = query
}

func (l *language) parse(content string) (outline Outline, parsed bool) {
	if len(content) > maxParsedBytes {
		return outline, false
	}
	l.once.Do(l.compile)
	parser := sitter.NewParser()
	defer parser.Close()
	if parser.SetLanguage(l.syntax) != nil {
		return outline, false
	}
	source := []byte(content)
	tree := parser.ParseWithOptions(
		func(offset int, _ sitter.Point) []byte { return source[min(offset, len(source)):] }, nil,
		&sitter.ParseOptions{ProgressCallback: limitEffort(len(source))})
	if tree == nil {
		return outline, false
	}
	defer tree.Close()

	cursor := sitter.NewQueryCursor()
	defer cursor.Close()
	found := findings{language: l, content: content, uses: map[string][]int32{}, definitions: map[uint]capturedDefinition{}}
	matches := cursor.Matches(l.query, tree.RootNode(), source)
	for match := matches.Next(); match != nil; match = matches.Next() {
		found.add(match)
	}
	return found.outline(), true
}

type findings struct {
	*language
	content     string
	definitions map[uint]capturedDefinition // by the offset of the name
	uses        map[string][]int32
	imports     []string
}

type capturedDefinition struct {
	Definition
	pattern uint
}

func (f *findings) add(match *sitter.QueryMatch) {
	var whole, name *sitter.Node
	var def Definition
	var imported, member string
	for _, capture := range match.Captures {
		switch node, label := &capture.Node, f.query.CaptureNames()[capture.Index]; label {
		case "use":
			if used := f.text(node); len(used) > 1 {
				f.uses[used] = append(f.uses[used], int32(firstLine(node)))
			}
		case "import":
			imported = f.text(node)
		case "member":
			member = f.text(node)
		case "name":
			name = node
		case "owner":
			def.Owner = f.text(node)
		default:
			if role, ok := roles[label]; ok {
				whole, def.Role = node, role
			}
		}
	}
	if member != "" {
		imported = strings.TrimSuffix(imported, ".") + "." + member
	}
	if imported != "" {
		f.imports = append(f.imports, imported)
	}
	if whole != nil && name != nil {
		f.define(def, whole, name, match.PatternIndex)
	}
}

func (f *findings) define(def Definition, whole, name *sitter.Node, pattern uint) {
	if rival, taken := f.definitions[name.StartByte()]; taken && rival.pattern < pattern {
		return
	}
	def.Name = f.text(name)
	def.Lines = text.Range{Start: firstLine(whole), End: lastLine(whole)}
	def.Signature = text.Range{Start: firstLine(name), End: firstLine(name)}
	if body := whole.ChildByFieldName("body"); body != nil {
		def.Signature.End = f.lineOpening(body)
	} else if def.Role == Declaration {
		def.Signature.End = def.Lines.End
	}
	def.Signature.End = min(max(def.Signature.End, def.Signature.Start), def.Signature.Start+maxSignatureLines-1, def.Lines.End)
	if def.Name != "" {
		f.definitions[name.StartByte()] = capturedDefinition{def, pattern}
	}
}

// lineOpening returns the line of the last character before body, or of body's own brace.
func (f *findings) lineOpening(body *sitter.Node) int {
	before := f.content[:body.StartByte()]
	if strings.HasPrefix(f.content[len(before):], "{") {
		return firstLine(body)
	}
	return firstLine(body) - strings.Count(before[len(strings.TrimRight(before, " \t\n")):], "\n")
}

func (f *findings) text(node *sitter.Node) string {
	spelled := f.content[node.StartByte():node.EndByte()]
	if len(spelled) > maxNameBytes || strings.Contains(spelled, "\n") {
		return ""
	}
	return strings.Trim(spelled, "\"'`")
}

func firstLine(node *sitter.Node) int { return int(node.StartPosition().Row) + 1 }

func lastLine(node *sitter.Node) int {
	end := node.EndPosition()
	if end.Column == 0 { // it ends with its line break
		return max(int(end.Row), firstLine(node))
	}
	return int(end.Row) + 1
}

func (f *findings) outline() Outline {
	slices.Sort(f.imports)
	outline := Outline{Imports: slices.Compact(f.imports)}
	for _, offset := range slices.Sorted(maps.Keys(f.definitions)) {
		outline.Definitions = append(outline.Definitions, f.definitions[offset].Definition)
	}
	for name, lines := range f.uses {
		slices.Sort(lines)
		outline.Uses = append(outline.Uses, Use{name, slices.Compact(lines)})
	}
	slices.SortFunc(outline.Uses, func(a, b Use) int { return cmp.Compare(a.Name, b.Name) })
	return outline
}
