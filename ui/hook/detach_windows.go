package hook

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// detach keeps a command alive when the agent's console closes. With no console at all, each git that it ran would open a window.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
