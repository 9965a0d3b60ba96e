package guard

// labels are the values without a digit that name a password, describe it or stand in for it. Any other is one.
const labels = `
'''(?i)^(?:(?:my|your|the|new|old|raw|current|confirm|user|db)?(?:pass(?:w(?:or)?[dt]|phrase)?|secret(?:key)?)(?:s|here|field|hash)?|change-?(?:me|it)|x+)[.:]*$''',
'''(?i)^(?:required|optional|string|varchar|boolean|number|object|unknown|undefined|hidden|masked|redacted|filtered|example|placeholder|default|enabled|disabled)$''',
'''(?i)^(?:[a-z_.:/-]*[_.:/-](?:passw|secret|pwd)[a-z_.:/-]*|[a-z]*(?:password|secret|pwd)[_.:/-][a-z_.:/-]*)$''',
'''^(?:[A-Z]+(?:_[A-Z]+)+|[_.:/-][a-zA-Z_.:/-]*|[a-zA-Z_.-]*[:/][a-zA-Z_.:/-]*)$'''`

// Passwords that people choose have too little entropy for gitleaks' rules.
const ownRules = `
[[rules]]
id = "url-password"
regex = '''://[^\s/:@"'<>]{0,64}:([^\s/@"'<>]{4,128})@[\w\[.-]'''
keywords = ["://"]
[[rules.allowlists]]
regexes = ['''^[$%{#*]''', '''(?i)^(?:my|your|the)?[_-]?(?:pass(?:w(?:or)?d)?|pwd|secret|token|x+)$''']

[[rules]]
id = "quoted-password"
regex = '''(?i)(?:passw(?:or)?d|passphrase|(?:db|sql|smtp|mail|admin|root|user)_(?:pass|pwd)|secret(?:_?key)?)(?:["']\]?|:? \w*str\w*)?[ \t]*(?::=|=>|[:=]|\|\||\?\?)[ \t]*[bu]?["']([^\s"']{6,128})["']'''
keywords = ["passw", "passphrase", "_pass", "_pwd", "secret"]
[[rules.allowlists]]
regexes = [` + labels + `, '''^[$%{<*]''', '''[^\x00-\x7F]''']

[[rules]]
id = "setting-password"
regex = '''(?im)^[ \t-]*(?:export |env )?[\w.-]*(?:passw(?:or)?d|passphrase)(?:=|: | = )((?:[a-z]+[\d!#%&*@^+-]|\d+[a-z])[^\s"'()\[\]{},;.]{3,100})(?:[ \t]+#.*|[ \t]*)$'''
keywords = ["passw", "passphrase"]
[[rules.allowlists]]
regexes = ['''^[a-zA-Z-]+$''', '''^[a-zA-Z]+\d_''']

[[rules]]
id = "setting-password" # of letters alone, which may also be a variable or a type
regex = '''(?im)^[ \t-]*(?:export |env )?[\w.-]*(?:passw(?:or)?d|passphrase)(?:=|: | = )([a-z][a-z-]{5,100})(?:[ \t]+#.*|[ \t]*)$'''
keywords = ["passw", "passphrase"]
[[rules.allowlists]]
regexes = [` + labels + `]
[[rules.allowlists]]
regexTarget = "match"
regexes = ['''^\s*(?:self|this|cls)\.''', '''[a-z](?:: | = )(?:\w*(?:[Pp]ass|Secret|[Hh]ash|Str|Text|Field|Type|Input|Value)\w*|(?:plain|clear)text|encoded|encrypted|credentials?)\s*$''']

[[rules]]
id = "embedded-password" # in a connection string, an XML element, or the default of an environment variable
regex = '''(?i)(?:[;?&](?:password|pwd)=|<\w*password>|env\w*(?:\.get|\.fetch)?\(["']\w*(?:password|secret|secret_key)["'], ?(?:default=)?["'])([^\s"';&<>()\[\]\\]{6,128})'''
keywords = ["password=", "pwd=", "password>", "password\",", "password',", "secret\",", "secret',", "secret_key\",", "secret_key',"]
[[rules.allowlists]]
regexes = [` + labels + `, '''^[a-zA-Z_.]*,[a-zA-Z_.,]*$''', '''^[$%{#*@]''', '''(?i)passw''']

[[rules]]
id = "dsn-password"
regex = '''\w:([^\s:@"']{4,128})@(?:tcp|unix)\('''
keywords = ["@tcp(", "@unix("]
[[rules.allowlists]]
regexes = ['''^[$%{#*<]''', '''(?i)^(?:pass(?:w(?:or)?d)?|secret)$''']

[[rules]]
id = "authorization-header"
regex = '''(?i)(?:\bbearer|authorization\W{1,8}(?:basic|token)) ([\w.~+/-]{16,}=*)'''
entropy = 3.5
keywords = ["bearer ", "authorization"]
[[rules.allowlists]]
regexes = ['''^(?:[a-z_./-]+|[A-Z_-]+|(?:[A-Z]?[a-z]{2,})+)\.?$''']

[[rules]]
id = "encoded-private-key" # a whole key file in base64, as Kubernetes keeps them
regex = '''LS0tLS1CRUdJTi[A-Za-z0-9+/]{0,16}(?:UFJJVkFURSBL|BSSVZBVEUgS0|QUklWQVRFIEt)[A-Za-z0-9+/]{40,}=*'''
keywords = ["LS0tLS1CRUdJTi"]
`
