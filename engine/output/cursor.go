package output

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"ctxpan/engine/guard"
	"ctxpan/index/text"
)

const (
	blockBytes = 128 << 10
	// How much earlier text is consulted to recognise a secret. The largest private keys are shorter.
	lookbehindBytes = 16 << 10
	// A password that is named in this much of an output's start is hidden in all of it.
	prescanBytes = 4 << 20
)

// Line is a line of an output, or one piece of a very long one.
type Line struct {
	Number int
	Text   string
	Ends   bool // no more of the line follows
}

// cursor moves forward through an output, a block of lines at a time.
type cursor struct {
	file            *os.File
	blocks          *bufio.Scanner
	unread          int64
	allowed         []string
	firstPieces     bool // only the first piece of a long line is wanted
	first           int  // the number of the block's first line
	last            int
	startsInLine    bool   // the block starts inside a line
	endsInLine      bool   // the block ends inside a line
	lookbehind      []byte // the end of the block before
	block           []byte
	guard           *guard.File // lookbehind and block, once wanted
	redactor        *guard.Redactor
	lookbehindLines int // how many of its lines belong to lookbehind
}

func (o *Output) cursor() (*cursor, error) {
	file, err := os.Open(o.Path())
	if err != nil {
		return nil, err
	}
	blocks := bufio.NewScanner(io.LimitReader(file, o.Bytes))
	blocks.Buffer(make([]byte, blockBytes), blockBytes)
	blocks.Split(splitBlocks)
	return &cursor{file: file, blocks: blocks, unread: o.Bytes, allowed: o.allowed}, nil
}

// splitBlocks ends a block after a line if it can, or else between words, so that no secret is split between two blocks.
func splitBlocks(data []byte, atEOF bool) (int, []byte, error) {
	end := len(data)
	switch {
	case end == 0 || end < blockBytes && !atEOF:
		return 0, nil, nil
	case atEOF:
	case bytes.IndexByte(data, '\n') >= 0:
		end = bytes.LastIndexByte(data, '\n') + 1
	case bytes.ContainsAny(data, " ,"):
		end = bytes.LastIndexAny(data, " ,") + 1
	default:
		for end--; end > blockBytes-utf8.UTFMax && !utf8.RuneStart(data[end]); {
			end--
		}
	}
	return end, data[:end], nil
}

func (c *cursor) next(ctx context.Context) bool {
	c.lookbehind = append(c.lookbehind, c.block[max(len(c.block)-lookbehindBytes, 0):]...)
	c.lookbehind = c.lookbehind[:copy(c.lookbehind, c.lookbehind[max(len(c.lookbehind)-lookbehindBytes, 0):])]
	c.block = nil
	if ctx.Err() != nil || !c.blocks.Scan() {
		return false
	}
	c.first, c.startsInLine = c.last, c.endsInLine
	if !c.startsInLine {
		c.first++
	}
	c.block, c.guard = c.blocks.Bytes(), nil
	c.unread -= int64(len(c.block))
	c.endsInLine = c.unread > 0 && c.block[len(c.block)-1] != '\n'
	c.last = c.first + bytes.Count(c.block[:len(c.block)-1], []byte{'\n'})
	return true
}

func (c *cursor) position(number int) int { return c.lookbehindLines + number - c.first + 1 }

// guarded returns the block as the guard sees it: without escapes, and after the end of the block before.
func (c *cursor) guarded() *guard.File {
	if c.guard == nil {
		before := plain(c.lookbehind)
		c.lookbehindLines = strings.Count(before, "\n")
		c.guard = guard.NewFile("", text.NewLines(before+plain(c.block)), c.allowed...)
	}
	return c.guard
}

// reader returns a cursor that can read, and that knows the passwords named in the output's start.
func (o *Output) reader(ctx context.Context) (*cursor, error) {
	prescan, err := o.cursor()
	if err != nil {
		return nil, err
	}
	redactor := guard.NewRedactor()
	for o.Bytes-prescan.unread < prescanBytes && prescan.next(ctx) {
		prescan.guarded().ScanNames()
		redactor.Learn(prescan.guarded())
	}
	if err := prescan.close(ctx); err != nil {
		return nil, err
	}
	c, err := o.cursor()
	if err == nil {
		c.redactor = redactor
	}
	return c, err
}

// plain returns whole lines, as a terminal would show them.
func plain(data []byte) string {
	return text.Plain(string(bytes.TrimSuffix(data, []byte("\n"))) + "\n")
}

// read yields the lines of r, which must not start before the last ones read. It reports whether to go on.
func (c *cursor) read(ctx context.Context, r text.Range, yield func(Line) bool) bool {
	for c.block != nil || c.unread > 0 && c.next(ctx) {
		from, to := max(r.Start, c.first), min(r.End, c.last)
		if c.firstPieces && c.startsInLine && from == c.first {
			from++
		}
		if from <= to {
			block := c.guarded()
			block.Scan(text.Range{Start: c.position(from), End: c.position(to)})
			c.redactor.Learn(block)
			for number := from; number <= to; number++ {
				line, _ := c.redactor.Lines(block, text.Range{Start: c.position(number), End: c.position(number)})
				if !yield(Line{number, strings.TrimSuffix(line, "\n"), number < c.last || !c.endsInLine}) {
					return false
				}
			}
		}
		if c.last > r.End || c.last == r.End && !c.endsInLine {
			return true
		}
		c.next(ctx)
	}
	return false
}

func (c *cursor) close(ctx context.Context) error {
	defer c.file.Close()
	if err := c.blocks.Err(); err != nil {
		return err
	}
	return ctx.Err()
}
