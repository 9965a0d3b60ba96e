package agent

import (
	"fmt"
	"strings"

	"ctxpan/engine/guard"
	"ctxpan/engine/intent"
	"ctxpan/engine/pack"
	"ctxpan/index/text"
)

// This file words what the MCP server tells an agent beside a pack.

const (
	remarkBytes = 160
	shownOfKind = 3
)

// NoLines answers a selection that is empty.
const NoLines = "No line matches.\n"

// Verdict says how far a result can be trusted, and what it lacks.
type Verdict struct {
	Grade   string
	Intent  intent.Name
	Found   bool
	Gaps    []string
	Notices []string
	Pack    *pack.Pack // nil for a search
}

func (v Verdict) String() string {
	var out strings.Builder
	list := func(label string, items ...string) {
		for _, item := range items[:min(len(items), shownOfKind)] {
			out.WriteString(label + ": " + text.VisibleLine(text.Clip(item, remarkBytes)) + "\n")
		}
	}
	_, _ = fmt.Fprintf(&out, "grade: %s\nintent: %s\n", v.Grade, v.Intent)
	list("note", v.Notices...)
	if !v.Found {
		list("note", "nothing relevant was found; other words, an identifier or a pin may find it")
	}
	if p := v.Pack; p != nil && len(p.Files)+len(p.Dropped) > 0 {
		_, _ = fmt.Fprintf(&out, "tokens: %d of %d\n", p.Tokens, p.Budget)
		list("note", p.Notes...)
		list("not included", p.Dropped...)
	}
	list("gap", v.Gaps...)
	return out.String()
}

// FileLine writes one file of a search.
func FileLine(path string, relevance float64, best []text.Range, reasons []string) string {
	var spans []string
	for _, lines := range best[:min(len(best), shownOfKind)] {
		spans = append(spans, pack.Span(lines))
	}
	where := strings.TrimSuffix(path+":"+strings.Join(spans, ","), ":")
	return text.VisibleLine(fmt.Sprintf("%.2f %s · %s", relevance, where, strings.Join(reasons, "; "))) + "\n"
}

// HistoryVerdict says how a search of past conversations went.
func HistoryVerdict(grade string, turns, transcripts int) string {
	return fmt.Sprintf("grade: %s\nturns: %d\ntranscripts searched: %d\n", grade, turns, transcripts)
}

// Advice says which tool suits a depth.
func Advice(depth intent.Depth) string {
	next := map[intent.Depth]string{intent.NoRetrieval: "none", intent.LookUp: "search", intent.FullLoop: "get_pack"}[depth]
	return fmt.Sprintf("depth: %s\nneeds_deep_context: %t\ntool: %s\n", depth, depth == intent.FullLoop, next)
}

// Stored stands in for a result that is over the client's cap. The grade may be empty.
func Stored(grade, id string) string {
	remark := "note: the result is over the size cap, so all of it was stored; inspect_output with id " + id + " reads it\n"
	if grade == "" {
		return remark
	}
	return "grade: " + grade + "\n" + remark
}

// Continues ends a page of an output.
func Continues(offset int) string {
	return fmt.Sprintf("More follows: the same call with offset %d continues it.\n", offset)
}

// Failure words an error, which may quote any argument.
func Failure(err error) string {
	message, _ := guard.Redact(text.Clip(err.Error(), 100*remarkBytes))
	return text.VisibleLine(text.Clip(message, 3*remarkBytes))
}
