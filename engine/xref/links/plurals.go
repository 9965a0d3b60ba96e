package links

import (
	"strings"
)

func singular(name string) string {
	switch {
	case strings.HasSuffix(name, "ies"):
		return strings.TrimSuffix(name, "ies") + "y"
	case hasAnySuffix(name, "sses", "xes", "ches", "shes", "tuses"):
		return strings.TrimSuffix(name, "es")
	case hasAnySuffix(name, "ss", "tus"):
		return name
	}
	return strings.TrimSuffix(name, "s")
}

func plural(name string) string {
	switch {
	case strings.HasSuffix(name, "y") && !hasAnySuffix(name, "ay", "ey", "oy"):
		return strings.TrimSuffix(name, "y") + "ies"
	case hasAnySuffix(name, "ss", "x", "ch", "sh", "tus"):
		return name + "es"
	}
	return strings.TrimSuffix(name, "s") + "s"
}
