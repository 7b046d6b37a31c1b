from mindreader_pico.prompt import offer

offer()
