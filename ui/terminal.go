package ui

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/cancelreader"
	"github.com/muesli/termenv"
	"golang.org/x/term"

	"ctxpan/engine/config"
	"ctxpan/index/text"
	"ctxpan/themes"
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

// theme returns the named theme. If that fails it returns the automatic one, and why.
func (t *terminal) theme(name string) (*themes.Theme, error) {
	if os.Getenv("NO_COLOR") != "" { // bold and reverse are not colours, and still help
		return themes.Bind(termenv.ANSI, themes.Palette{}), nil
	}
	profile := min(termenv.NewOutput(t.out, termenv.WithTTY(true)).ColorProfile(), termenv.ANSI)
	palette, isBuiltIn := themes.Named(name)
	if isBuiltIn {
		return themes.Bind(profile, palette), nil
	}
	palette, _ = themes.Named("dark")
	if t.isLight() {
		palette, _ = themes.Named("light")
	}
	var err error
	if name != "auto" {
		palette, err = readTheme(name, palette)
	}
	return themes.Bind(profile, palette), err
}

func readTheme(name string, base themes.Palette) (themes.Palette, error) {
	dir, err := config.UserDir()
	if err != nil {
		return base, err
	}
	path := filepath.Join(dir, "themes", name+".json")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return base, fmt.Errorf("no theme %q: use auto, %s, or create %s", name, strings.Join(themes.Names(), ", "), path)
	}
	var content string
	if err == nil {
		content, _, err = text.Decode(data)
	}
	if err == nil {
		base, err = themes.Parse(content, base)
	}
	if err != nil {
		return base, fmt.Errorf("%s: %w", path, err)
	}
	return base, nil
}

var (
	backgroundAnswer = text.Pattern(`\x1b\]11;(rgba?:[0-9a-fA-F/]+)`)
	attributesAnswer = text.Pattern(`\x1b\[\?[0-9;]*c`)
)

// isLight asks for the background colour. termenv would wait five seconds for it, and never asks inside tmux.
func (t *terminal) isLight() bool {
	answer := t.ask(ansi.RequestBackgroundColor)
	t.typedAhead = strings.ReplaceAll(strings.Trim(ansi.Strip(answer), "\r\n"), "\r", "\n")
	if match := backgroundAnswer().FindStringSubmatch(answer); match != nil {
		if colour := ansi.XParseColor(match[1]); colour != nil {
			r, g, b, _ := colour.RGBA()
			return 299*r+587*g+114*b > 1000*0x7fff
		}
	}
	colours := os.Getenv("COLORFGBG")
	return strings.HasSuffix(colours, ";15") || strings.HasSuffix(colours, ";7")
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
