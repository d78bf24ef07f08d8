# Rscript calibration.R RESPONSES QMATRIX dina|gdina REPEATS
# Prints the least processor time of CDM's fit at its default tolerance, and its log-likelihood.
suppressMessages(library(CDM))
arguments <- commandArgs(trailingOnly = TRUE)
responses <- read.csv(arguments[1])[, -1]
q_matrix <- read.csv(arguments[2])[, -1]

fit <- function() {
  if (arguments[3] == "dina") {
    din(responses, q_matrix, progress = FALSE)
  } else {
    # A free probability for every profile, as ours has, and no time spent on standard errors.
    gdina(responses, q_matrix, reduced.skillspace = FALSE, calc.se = FALSE, progress = FALSE)
  }
}

seconds <- Inf
for (run in seq_len(as.integer(arguments[4]))) {
  used <- system.time(model <- fit())
  seconds <- min(seconds, used[["user.self"]] + used[["sys.self"]])
}
cat(sprintf("%.4f %.4f %s\n", seconds, as.numeric(logLik(model)), packageVersion("CDM")))
