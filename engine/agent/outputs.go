package agent

import (
	"fmt"
	"strings"

	"ctxpan/engine/output"
	"ctxpan/engine/pack"
	"ctxpan/index/text"
)

const digestLineBytes = 240

// About describes a stored output in one line.
func About(o *output.Output) string {
	about := fmt.Sprintf("output %s · lines %s · bytes %s", o.ID, text.Number(o.Lines), text.Number(int(o.Bytes)))
	if o.Exit != nil {
		about += fmt.Sprintf(" · exit %d", *o.Exit)
	}
	if o.Title != "" {
		about += " · " + text.VisibleLine(text.Clip(o.Title, digestLineBytes/2))
	}
	return about
}

// Digest writes a digest with true line numbers. If it leaves anything out, it ends with more, which says how to read that.
func Digest(d output.Digest, more string) string {
	var out strings.Builder
	out.WriteString(About(d.Output) + "\n")
	last, isWhole := 0, len(d.Shown) == d.Lines
	for _, line := range d.Shown {
		if line.Number > last+1 {
			out.WriteString(pack.GapMark + "\n")
		}
		// A progress bar redraws its line, and only the last state is of interest.
		content := strings.TrimRight(line.Text, "\r")
		content = text.Clip(content[strings.LastIndexByte(content, '\r')+1:], digestLineBytes)
		last, isWhole = line.Number, isWhole && content == line.Text
		_, _ = fmt.Fprintf(&out, "%d: %s\n", line.Number, text.Visible(content))
	}
	if d.MoreErrors {
		out.WriteString("There are more error lines than these. ")
	}
	if !isWhole {
		out.WriteString("The rest: " + more + "\n")
	}
	return out.String()
}

// OutputLines returns a function that writes the lines of an output as they come. Numbered ones have a mark where others were left out.
func OutputLines(numbered bool) func(output.Line) string {
	last := 0
	return func(line output.Line) string {
		written := text.Visible(line.Text)
		if numbered && line.Number != last {
			written = fmt.Sprintf("%d: %s", line.Number, written)
			if last > 0 && line.Number > last+1 {
				written = pack.GapMark + "\n" + written
			}
		}
		last = line.Number
		if line.Ends {
			written += "\n"
		}
		return written
	}
}
