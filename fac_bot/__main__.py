from fac_bot.cli import main

if __name__ == "__main__":
    main(prog_name="fac-bot")
