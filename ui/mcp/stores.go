package mcp

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"ctxpan/engine/agent"
	"ctxpan/engine/output"
)

const (
	defaultTurns = 5
	pageBytes    = 24_000
)

func (s *server) searchHistory(ctx context.Context, args arguments) (answer, error) {
	history, err := s.engine.History(ctx, args.Query, cmp.Or(args.Limit, defaultTurns))
	a := answer{remarks: agent.HistoryVerdict(string(history.Grade), len(history.Turns), history.Transcripts), grade: history.Grade}
	if len(history.Turns) > 0 {
		a.text = agent.History(history.Turns)
	}
	return a, err
}

func (s *server) writeOutput(ctx context.Context, args arguments) (answer, error) {
	stored, err := s.outputs.Put(args.Title, args.Content)
	if err != nil {
		return answer{}, err
	}
	digest, err := s.digest(ctx, stored, "")
	return answer{text: digest}, err
}

// inspectOutput answers in pages, since storing its own result would help nobody.
func (s *server) inspectOutput(ctx context.Context, args arguments) (answer, error) {
	stored, err := s.outputs.Open(args.ID)
	if err != nil {
		return answer{}, err
	}
	selection := output.Selection{Lines: args.Lines, Pattern: args.Pattern, Head: args.Head, Tail: args.Tail, Context: args.Context}
	if selection == (output.Selection{}) && args.Offset == 0 {
		digest, err := s.digest(ctx, stored, "")
		return answer{text: digest}, err
	}
	var read strings.Builder
	write, skip := agent.OutputLines(true), args.Offset
	err = stored.Read(ctx, selection, func(line output.Line) bool {
		written := write(line)
		read.WriteString(written[min(skip, len(written)):])
		skip = max(skip-len(written), 0)
		return read.Len() <= pageBytes
	})
	if read.Len() == 0 {
		return answer{text: agent.NoLines}, err
	}
	for size := pageBytes; ; size = size * 3 / 4 {
		a := answer{text: startOf(read.String(), size)}
		if len(a.text) < read.Len() {
			a.remarks = agent.Continues(args.Offset + len(a.text))
		}
		if s.fits(a.text + a.remarks) {
			return a, err
		}
	}
}

// startOf returns at most size bytes: whole lines if there are any, else whole characters.
func startOf(text string, size int) string {
	if len(text) <= size {
		return text
	}
	if end := strings.LastIndexByte(text[:size], '\n'); end >= 0 {
		return text[:end+1]
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}
