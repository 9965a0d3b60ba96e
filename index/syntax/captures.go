package syntax

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"ctxpan/index/text"
)

// A query file marks each definition with its role (@function, @type, @value, @declaration, @scope),
// its @name and perhaps its @owner; each reference with @use; and each import with @import, to which
// a @member is joined by a dot. Where patterns capture the same name, the earliest decides.

const (
	maxSignatureLines = 8
	maxNameBytes      = 120
)

// capture runs the queries over a tree.
func (g *Grammar) capture(root *sitter.Node, content string, source []byte) Outline {
	cursor := sitter.NewQueryCursor()
	defer cursor.Close()
	found := findings{query: g.query, content: content, uses: map[string][]int32{}, definitions: map[uint]capturedDefinition{}}
	matches := cursor.Matches(g.query, root, source)
	for match := matches.Next(); match != nil; match = matches.Next() {
		found.add(match)
	}
	return found.outline()
}

type findings struct {
	query       *sitter.Query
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
	outline.nest()
	return outline
}
