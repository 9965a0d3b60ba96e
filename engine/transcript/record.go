// Package transcript searches what Claude Code and Codex have recorded of a project's conversations.
// Neither format is stable, so whatever is not understood is passed over.
package transcript

import (
	"bytes"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ctxpan/index/text"
)

// Role is who spoke.
type Role string

// The roles.
const (
	User       Role = "user"
	Assistant  Role = "assistant"
	ToolCall   Role = "tool call"
	ToolResult Role = "tool result"
	Summary    Role = "summary"
)

// Turn is one thing that was said.
type Turn struct {
	Role Role      `json:"role"`
	Time time.Time `json:"time,omitzero"`
	Text string    `json:"text"`
}

// Heading starts the results of a search. Turns that contain it are not indexed, so that a search never finds an earlier one.
const Heading = "Past conversations, found by ctxpan."

// parse reads one line of a transcript. Without a turn in it, the text is empty.
func parse(line []byte) (turn Turn, compacts bool) {
	line = bytes.TrimPrefix(line, []byte("\uFEFF"))
	if !gjson.ValidBytes(line) {
		return turn, false
	}
	record := gjson.ParseBytes(line).Map() // one pass, where each Get would make its own
	switch record["type"].Str {
	case "user":
		turn = message(User, record["message"].Get("content"))
		if record["isCompactSummary"].Bool() {
			turn.Role = Summary
		} else if record["isMeta"].Bool() {
			turn.Text = ""
		}
	case "assistant":
		turn = message(Assistant, record["message"].Get("content"))
	case "attachment":
		if record["attachment"].Get("type").Str == "queued_command" {
			turn = message(User, record["attachment"].Get("prompt"))
		}
	case "summary":
		turn = Turn{Role: Summary, Text: record["summary"].Str}
	case "system":
		compacts = record["subtype"].Str == "compact_boundary"
	case "compacted":
		turn, compacts = Turn{Role: Summary, Text: record["payload"].Get("message").Str}, true
	case "response_item": // Codex's event_msg records only repeat these
		turn = codexItem(record["payload"])
	}
	turn.Text = strings.TrimSpace(text.Plain(strings.ToValidUTF8(turn.Text, "\uFFFD")))
	if isSearch(turn) {
		turn.Text = ""
	}
	turn.Time, _ = time.Parse(time.RFC3339, record["timestamp"].Str)
	return turn, compacts
}

func isSearch(turn Turn) bool {
	name, _, _ := strings.Cut(turn.Text, "\n")
	return turn.Role == ToolResult && strings.Contains(turn.Text, Heading) ||
		turn.Role == ToolCall && (strings.HasSuffix(name, "search_history") || strings.Contains(turn.Text, "ctxpan history "))
}

// message reads content that is a string or a list of blocks. One with no words of its own takes the role of its tool.
func message(role Role, content gjson.Result) Turn {
	if !content.IsArray() {
		return Turn{Role: role, Text: content.Str}
	}
	turn := Turn{Role: role}
	var parts []string
	hasWords := false
	for _, block := range content.Array() {
		switch block.Get("type").Str {
		case "text", "input_text", "output_text":
			parts, hasWords = append(parts, block.Get("text").Str), true
		case "tool_use":
			parts, turn.Role = append(parts, block.Get("name").Str+"\n"+flatten("", block.Get("input"))), ToolCall
		case "tool_result":
			parts, turn.Role = append(parts, message(ToolResult, block.Get("content")).Text), ToolResult
		}
	}
	turn.Text = strings.Join(parts, "\n")
	if hasWords {
		turn.Role = role
	}
	return turn
}

func codexItem(item gjson.Result) (turn Turn) {
	switch item.Get("type").Str {
	case "message":
		turn = message(Role(item.Get("role").Str), item.Get("content"))
		isPreamble := strings.HasPrefix(turn.Text, "<environment_context>") || strings.HasPrefix(turn.Text, "<user_instructions>") || strings.HasPrefix(turn.Text, "# AGENTS.md instructions")
		if isPreamble || turn.Role != User && turn.Role != Assistant {
			return Turn{}
		}
	case "function_call", "custom_tool_call":
		turn = Turn{Role: ToolCall, Text: item.Get("name").Str + "\n" + unwrap(item.Get("arguments").Str+item.Get("input").Str)}
	case "function_call_output", "custom_tool_call_output":
		turn = message(ToolResult, item.Get("output"))
		turn.Text = unwrap(turn.Text)
	}
	return turn
}

// unwrap reads text that may be a JSON object.
func unwrap(s string) string {
	if !strings.HasPrefix(s, "{") || !gjson.Valid(s) {
		return s
	}
	return flatten("", gjson.Parse(s))
}

// flatten writes a tool's arguments as plain lines, since escapes would hide words from the search and secrets from the guard.
func flatten(name string, value gjson.Result) string {
	var parts []string
	switch {
	case value.IsObject():
		value.ForEach(func(key, member gjson.Result) bool {
			parts = append(parts, flatten(key.Str+": ", member))
			return true
		})
		return strings.Join(parts, "\n")
	case value.IsArray():
		for _, element := range value.Array() {
			parts = append(parts, flatten("", element))
		}
		return name + strings.Join(parts, " ")
	case name != "" && value.Type == gjson.String && !strings.ContainsAny(value.Str, " \n\""):
		return name + `"` + value.Str + `"` // quotes tell the guard that the value is a literal
	}
	return name + value.String()
}
