package clipboard

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"time"
)

// The app stands still while tmux is asked.
const bufferTimeout = time.Second

// Pasted returns pasted text as it was copied. tmux pastes each LF as a CR, so a CRLF arrives as two CRs,
// just as a blank line does. Only its buffer tells the two apart.
func Pasted(ctx context.Context, arrived string) string {
	if os.Getenv("TMUX") == "" || !strings.Contains(arrived, "\r\r") {
		return arrived
	}
	ctx, cancel := context.WithTimeout(ctx, bufferTimeout)
	defer cancel()
	buffer, _ := exec.CommandContext(ctx, "tmux", "show-buffer").Output()
	if strings.ReplaceAll(string(buffer), "\n", "\r") != arrived { // it came from elsewhere
		return arrived
	}
	return string(buffer)
}
