package llm

import (
	"os/exec"
	"strconv"
	"syscall"

	"golang.org/x/sys/windows"
)

// endWithChildren keeps the command off the user's console, and makes a timeout end all that it started.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	// If this fails, the command itself is still killed after its WaitDelay.
	command.Cancel = func() error {
		return exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(command.Process.Pid)).Run()
	}
}
