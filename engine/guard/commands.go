package guard

import (
	"slices"
	"strings"
)

// command is a program that takes a password under a flag whose name does not say so.
type command struct {
	program string
	flags   []string
	form    argumentForm
}

type argumentForm uint8

const (
	afterFlag  argumentForm = iota // -p literal, or -pliteral
	joined                         // -pliteral alone: after a space comes something else
	login                          // -u user:literal
	afterUser                      // add_user name literal
	afterFile                      // -b file name literal
	piped                          // echo literal | program
	afterSlash                     // user/literal@host
)

var commands = []command{
	{"mysql", []string{"-p"}, joined}, {"mariadb", []string{"-p"}, joined}, {"7z ", []string{"-p"}, joined},
	{"sshpass", []string{"-p"}, afterFlag}, {"mongo", []string{"-p"}, afterFlag}, {" login ", []string{"-p"}, afterFlag}, {"cqlsh", []string{"-p"}, afterFlag},
	{"cypher-shell", []string{"-p"}, afterFlag}, {"redis-cli", []string{"-a"}, afterFlag}, {"valkey-cli", []string{"-a"}, afterFlag},
	{"sqlcmd", []string{"-P"}, afterFlag}, {"zip ", []string{"-P"}, afterFlag}, {"ipmitool", []string{"-P"}, afterFlag},
	{"ldap", []string{"-w"}, afterFlag}, {"openssl", []string{"-k"}, afterFlag}, {"ConvertTo-SecureString", []string{"ConvertTo-SecureString", "-String"}, afterFlag},
	{"curl", []string{"-u", "--user", "-U", "--proxy-user"}, login}, {"http ", []string{"-a", "--auth"}, login},
	{"rabbitmqctl", []string{"add_user", "change_password"}, afterUser}, {"net user", []string{"user"}, afterUser}, {"htpasswd", []string{"-nb", "-nbB", "-Bbn", "-bn"}, afterUser},
	{"htpasswd", []string{"-b", "-bc", "-cb", "-bB", "-Bb", "-Bbc"}, afterFile}, {"smbclient", []string{"-U"}, login},
	{"chpasswd", nil, piped}, {"--password-stdin", nil, piped}, {"sudo -S", nil, piped},
	{"mosquitto_", []string{"-P"}, afterFlag}, //nolint:misspell // the broker's name
	{"sqlplus", nil, afterSlash}, {"oracle:thin:", nil, afterSlash},
}

// find looks through the command whose program is named at an offset.
func (c command) find(f *File, at int) int {
	end := f.skip(at+len(strings.TrimRight(c.program, " ")), letters+"_-.")
	isCalled := hasPrefix(f.text[end:], " ", `",`, "',", "/") && (c.program[0] == ' ' || isBoundary(f.text, at) || c.program == "zip ")
	switch {
	case !strings.HasPrefix(f.text[at:], c.program):
	case c.form == piped:
		f.findPiped(at, c.program == "chpasswd")
	case c.form == afterSlash:
		f.findAfterSlash(at + len(c.program))
	case isCalled:
		arguments := f.argumentsFrom(at, c.form == login)
		for i := range arguments {
			c.findAt(f, arguments[i:])
		}
	}
	return end
}

// findAt finds the password that the first of some arguments introduces, if it is one of the command's flags.
func (c command) findAt(f *File, arguments []value) {
	first := arguments[0]
	flag := slices.IndexFunc(c.flags, func(flag string) bool {
		rest, found := strings.CutPrefix(f.slice(first.region), flag)
		return found && (rest == "" || rest[0] == '=' || len(flag) == 2 && c.form != afterFile)
	})
	if flag < 0 {
		return
	}
	password := candidate{mark: first.start, meaning: isPassword, certainty: sure, isSetting: true}
	switch start := first.start + len(c.flags[flag]); {
	case start < first.end:
		password.value = f.valueAt(f.skip(start, "="))
		if c.form != joined && c.form != login { // it may be a longer flag, such as -port
			password.certainty = unsure
		}
	case c.form == afterUser && len(arguments) > 2:
		password.value = arguments[2]
	case c.form == afterFile && len(arguments) > 3:
		password.value = arguments[3]
	case (c.form == afterFlag || c.form == login) && len(arguments) > 1:
		password.value = arguments[1]
	}
	written := f.slice(password.region)
	isPorts := strings.Contains(written, ":") && consistsOf(written, digits+":.")
	if isPorts || !password.isQuoted && strings.HasPrefix(written, "-") {
		return
	}
	if c.form == login {
		password = f.afterColon(password)
	}
	f.consider(password)
}

// findAfterUserFlag finds the password in the "-u user -p literal" of any program, whose -u is at an offset.
func (f *File) findAfterUserFlag(at int) int {
	arguments := f.argumentsFrom(at, false)
	isMySQL := strings.Contains(f.lineBefore(at), "mysql") || strings.Contains(f.lineBefore(at), "mariadb") // there a database follows
	if len(arguments) > 3 && f.slice(arguments[2].region) == "-p" && !isMySQL {
		f.consider(candidate{value: arguments[3], mark: at, meaning: isPassword})
	}
	return at + 1
}

// afterColon narrows user:password to the password, or key: to the key.
func (f *File) afterColon(c candidate) candidate {
	user, password, found := strings.Cut(f.slice(c.region), ":")
	if !found && !hasPrefix(user, "%") { // Samba's
		user, password, found = strings.Cut(user, "%")
	}
	switch {
	case !found && c.isQuoted && strings.HasPrefix(f.text[c.end+1:], ":"): // "user":"password"
		c.value = f.valueAt(c.end + 2)
	case !found:
		c.value = value{}
	case password == "" || len(user) >= 20 && isRandom(user):
		c.end, c.meaning, c.certainty = c.start+len(user), isSecret, unsure
	case !c.isQuoted:
		c.value = f.valueAt(c.start + len(user) + 1)
	default:
		c.start += len(user) + 1
	}
	return c
}

// argumentsFrom splits a command, or a list of its arguments, up to its end.
func (f *File) argumentsFrom(at int, spansLines bool) (arguments []value) {
	const maxArguments, maxLines = 60, 5
	for lines := 0; at < len(f.text) && len(arguments) < maxArguments; {
		rest := f.text[at:]
		switch {
		case hasPrefix(rest, "\\\n", "\\\r\n", ",\n"):
			at = lineEnd(f.text, at) + 1
		case rest[0] == '\n' && spansLines && lines < maxLines:
			lines++
			at++
		case hasPrefix(rest, "\n", "&& ", "| ", "|| ", "; "):
			return arguments
		case strings.IndexByte(" \t\r,", rest[0]) >= 0:
			at++
		default:
			argument := f.valueAt(at)
			arguments = append(arguments, argument)
			at = max(argument.end, at+1)
			if hasPrefix(f.text[at:], `"`, "'") {
				at++
			}
		}
	}
	return arguments
}

// findPiped finds the password that is echoed into the program at an offset.
func (f *File) findPiped(at int, hasUser bool) {
	before := f.lineBefore(at)
	echo := strings.LastIndex(before, "echo ")
	if echo < 0 || !strings.Contains(before[echo:], "|") {
		return
	}
	start := at - len(before) + echo + len("echo ")
	if strings.HasPrefix(f.text[start:], "-n ") {
		start += len("-n ")
	}
	c := candidate{value: f.valueAt(start), mark: start, meaning: isPassword, certainty: sure, isSetting: true}
	if hasUser {
		c = f.afterColon(c)
	}
	f.consider(c)
}

// findAfterSlash finds the password in Oracle's user/password@host.
func (f *File) findAfterSlash(at int) {
	for hasPrefix(f.text[at:], " -") {
		at = f.wordAt(at + 1).end
	}
	word := f.wordAt(f.skip(at, " "))
	user, rest, found := strings.Cut(f.slice(word.region), "/")
	if host := strings.LastIndexByte(rest, '@'); found && host > 0 && consistsOf(user, letters+digits+"_") {
		start := word.start + len(user) + 1
		f.consider(candidate{value: value{region: region{start, start + host}}, mark: start, meaning: isPassword, certainty: sure, isSetting: true})
	}
}

// findIdentifiedBy finds the password in SQL's IDENTIFIED [WITH plugin] BY.
func (f *File) findIdentifiedBy(at int) int {
	const near = 60
	clause, _, found := strings.Cut(strings.Map(asciiLower, f.text[at:min(at+near, len(f.text))]), " by ")
	if found && len(strings.Fields(clause)) <= 3 && at+len(clause)+len(" by ") <= len(f.text) {
		password := f.valueAt(at + len(clause) + len(" by "))
		isSQL := f.text[at] == 'I' || strings.Contains(strings.ToLower(f.lineBefore(at)), "user ")
		if isSQL && !password.isQuoted && looksChosen(f.slice(password.region)) && !standsIn(f.slice(password.region)) { // Oracle needs no quotes
			f.add(password.region, passwordRule)
		} else if isSQL {
			f.consider(candidate{value: password, mark: at, meaning: isPassword, certainty: certaintyIf(password.isQuoted), isSetting: true})
		}
	}
	return at + 1
}

func asciiLower(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}
