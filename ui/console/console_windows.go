package console

import (
	"io"
	"os"
	"sync"
	"unicode/utf16"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/erikgeiser/coninput"
	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// The files that reach the user's terminal, whatever is redirected.
const (
	InputName  = "CONIN$"
	OutputName = "CONOUT$"
)

// In milliseconds.
const (
	idleWait  = 30 // a read cannot be cancelled, so it returns this often, or it would take the editor's first key
	burstWait = 20 // for more of a paste
)

// Reader returns what to read keys from. If send is not nil, pastes, text beyond ASCII and new sizes of out go there instead.
//
// From stdin bubbletea would read key events, which mark no paste and make AltGr an Alt.
// From any other file it reads escape sequences, as on Unix, so the console is opened anew.
func Reader(_, out *os.File, send func(tea.Msg)) (reader io.Reader, release func(), err error) {
	file, err := os.OpenFile(InputName, os.O_RDWR, 0)
	if err != nil {
		return nil, nil, err
	}
	in := &input{File: file, out: out, send: send}
	in.size.Width, in.size.Height, _ = term.GetSize(int(out.Fd()))
	return in, func() { _ = file.Close() }, nil
}

type input struct {
	*os.File
	out  *os.File
	send func(tea.Msg)

	mu    sync.Mutex // bubbletea may start a reader before the last has returned
	typed typed
	size  tea.WindowSizeMsg
}

// Read returns no bytes and no error if nothing was typed for a while.
func (in *input) Read(into []byte) (int, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.send == nil {
		return in.readPlain(into)
	}
	in.reportSize()
	if count := in.typed.read(into, in.send); count > 0 {
		return count, nil
	}
	burst, err := in.burst()
	in.typed.add(burst)
	return 0, err // the next read hands it over, unless bubbletea has cancelled this one
}

func (in *input) readPlain(into []byte) (count int, err error) {
	if in.typed.pending == "" {
		in.typed.pending, err = in.burst()
	}
	count = copy(into, in.typed.pending)
	in.typed.pending = in.typed.pending[count:]
	return count, err
}

// reportSize stands in for SIGWINCH, which Windows lacks.
func (in *input) reportSize() {
	width, height, err := term.GetSize(int(in.out.Fd()))
	if size := (tea.WindowSizeMsg{Width: width, Height: height}); err == nil && size != in.size {
		in.size = size
		in.send(size)
	}
}

// burst returns the characters that arrive together.
func (in *input) burst() (string, error) {
	var units []uint16
	console := windows.Handle(in.Fd())
	for wait := uint32(idleWait); ; {
		state, err := windows.WaitForSingleObject(console, wait)
		if state != windows.WAIT_OBJECT_0 {
			return string(utf16.Decode(units)), err
		}
		records, err := coninput.ReadNConsoleInputs(console, 1024)
		if err != nil {
			return "", err
		}
		units = appendCharacters(units, records)
		wait = 0
		if len(units) > 0 && (len(units) >= minUnmarkedPaste || utf16.IsSurrogate(rune(units[len(units)-1]))) {
			wait = burstWait
		}
	}
}

func appendCharacters(units []uint16, records []coninput.InputRecord) []uint16 {
	for _, record := range records {
		key, isKey := record.Unwrap().(coninput.KeyEventRecord)
		// A character that the keyboard lacks comes as if typed by its number, with the release of Alt.
		if isKey && key.Char != 0 && (key.KeyDown || key.VirtualKeyCode == coninput.VK_MENU) {
			for range max(key.RepeatCount, 1) {
				units = append(units, uint16(key.Char))
			}
		}
	}
	return units
}

// TakesEscapes prepares a terminal for escape sequences, and reports whether it will obey them.
func TakesEscapes(out *os.File) bool {
	var mode uint32
	console := windows.Handle(out.Fd())
	if err := windows.GetConsoleMode(console, &mode); err != nil {
		return false
	}
	return windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
