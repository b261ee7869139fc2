# Fills the manual page's template with the options that the command lists.
# Takes -DCOMMAND_PATH, -DTEMPLATE, -DOUTPUT and -DVERSION.

execute_process(COMMAND "${COMMAND_PATH}" --list-options
                OUTPUT_VARIABLE options COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\\" "\\e" options "${options}")
string(REPLACE "-" "\\-" options "${options}")
set(field "([^\t\n]*)")
string(REGEX REPLACE "${field}\t${field}\t${field}\t${field}\n"
       ".TP\n\\\\fB\\1\\\\fR \\\\fI\\2\\\\fR\n\\\\&\\4\n(values: \\3)\n"
       options "${options}")
string(REPLACE "(values: )\n" "" options "${options}")
string(REPLACE " \\fI\\fR" "" options "${options}")
string(STRIP "${options}" OPTIONS)
configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
