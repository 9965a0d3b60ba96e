package agent

import (
	"fmt"

	"ctxpan/engine/guard"
	"ctxpan/engine/intent"
	"ctxpan/index/text"
)

// This file words what the MCP server tells an agent beside a pack.

const (
	remarkBytes = 160
	shownOfKind = 3
)

// NoLines answers a selection that is empty.
const NoLines = "No line matches.\n"

// HistoryVerdict says how a search of past conversations went.
func HistoryVerdict(grade string, turns, transcripts int) string {
	return fmt.Sprintf("grade: %s\nturns: %d\ntranscripts searched: %d\n", grade, turns, transcripts)
}

// Advice says how much retrieval a task needs, and which tool suits that.
type Advice struct {
	Depth  intent.Depth
	ByLLM  bool
	Notice string // why the LLM gave no answer, if it failed
}

func (a Advice) String() string {
	next := map[intent.Depth]string{intent.NoRetrieval: "none", intent.LookUp: "search", intent.FullLoop: "get_pack"}[a.Depth]
	judge := "the wording"
	if a.ByLLM {
		judge = "the LLM"
	}
	advice := fmt.Sprintf("depth: %s\nneeds_deep_context: %t\ntool: %s\njudged by: %s\n", a.Depth, a.Depth == intent.FullLoop, next, judge)
	if a.Notice != "" {
		advice += remark("note", a.Notice)
	}
	return advice
}

func remark(label, content string) string {
	return label + ": " + text.VisibleLine(text.Clip(content, remarkBytes)) + "\n"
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
