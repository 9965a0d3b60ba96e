package ui

import (
	"errors"
	"os"
	"slices"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/cancelreader"
	"golang.org/x/term"

	"ctxpan/ui/console"
)

var errNoTerminal = errors.New(`the app needs a terminal; without one, use: ctxpan pack "your task"`)

// A terminal that has not answered by now is taken to be dark.
const answerTimeout = 500 * time.Millisecond

type terminal struct {
	in, out    *os.File
	opened     []*os.File // to stand in for those that are redirected
	typedAhead string     // keys that were read while waiting for the terminal's answer
}

// IsTerminal reports whether a file is a terminal.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func openTerminal() (*terminal, error) {
	tty := &terminal{}
	if !slices.ContainsFunc([]*os.File{os.Stdin, os.Stdout, os.Stderr}, IsTerminal) || os.Getenv("TERM") == "dumb" {
		return nil, errNoTerminal
	}
	var inErr, outErr error
	tty.in, inErr = tty.unlessRedirected(os.Stdin, console.InputName)
	tty.out, outErr = tty.unlessRedirected(os.Stdout, console.OutputName)
	if inErr != nil || outErr != nil || !console.TakesEscapes(tty.out) {
		tty.close()
		return nil, errNoTerminal
	}
	return tty, nil
}

// unlessRedirected returns a stream that is a terminal, or else opens the terminal by name.
func (t *terminal) unlessRedirected(stream *os.File, name string) (*os.File, error) {
	if IsTerminal(stream) {
		return stream, nil
	}
	opened, err := os.OpenFile(name, os.O_RDWR, 0)
	if err == nil {
		t.opened = append(t.opened, opened)
	}
	return opened, err
}

func (t *terminal) close() {
	for _, file := range t.opened {
		_ = file.Close()
	}
}

// ask follows a question with one that every terminal answers, and so need not wait on those that ignore the first.
func (t *terminal) ask(question string) string {
	state, err := term.MakeRaw(int(t.in.Fd()))
	if err != nil {
		return ""
	}
	defer func() { _ = term.Restore(int(t.in.Fd()), state) }()
	keys, release, err := console.Reader(t.in, t.out, nil)
	if err != nil {
		return ""
	}
	defer release()
	reader, err := cancelreader.NewReader(keys)
	if err != nil {
		return ""
	}
	defer func() { _ = reader.Close() }()
	defer time.AfterFunc(answerTimeout, func() { reader.Cancel() }).Stop()
	var answer []byte
	_, err = t.out.WriteString(question + ansi.RequestPrimaryDeviceAttributes)
	for chunk := make([]byte, 256); err == nil && !attributesAnswer().Match(answer); {
		var count int
		count, err = reader.Read(chunk)
		answer = append(answer, chunk[:max(count, 0)]...)
	}
	return string(answer)
}
