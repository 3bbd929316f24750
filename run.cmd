@echo off
rem Finds a Python for scripts\launch.py, which lists the commands. `run` is the same elsewhere.
setlocal DisableDelayedExpansion
set "_check=import sys; sys.exit(sys.version_info < (3, 11))"

set _python=py -3
call %_python% -S -c "%_check%" >nul 2>nul
if %errorlevel%==0 goto launch

set _python=python
call %_python% -S -c "%_check%" >nul 2>nul
if %errorlevel%==0 goto launch

rem This one comes last, since Windows will not let a set-up replace a running program.
set _python="%~dp0.venv\Scripts\python.exe"
if exist %_python% goto launch

echo noisycoin: Python 3.11 or later is needed, and none was found. 1>&2
echo Install it from python.org or, with Anaconda, start this from the Anaconda Prompt. 1>&2
set _status=1
goto finish

:launch
%_python% "%~dp0scripts\launch.py" %*
set _status=%errorlevel%

:finish
rem After a double click, the console would close before its message could be read.
if not %_status%==0 if "%~1"=="" pause
exit /b %_status%
